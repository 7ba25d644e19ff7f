#include <numeric>

#include "tools/monitor-trace/export/hosts.hpp"
#include "tools/monitor-trace/export/otf2/archive.hpp"
#include "tools/monitor-trace/export/otf2/references.hpp"
#include "tools/monitor-trace/export/otf2/region_kinds.hpp"
#include "tools/monitor-trace/export/point.hpp"
#include "tools/monitor-trace/report/labels.hpp"

namespace lifeline::exports::otf2 {
namespace {

std::vector<uint64_t> numbers_from(uint64_t first, size_t count) {
  std::vector<uint64_t> numbers(count);
  std::iota(numbers.begin(), numbers.end(), first);
  return numbers;
}

class Definitions {
 public:
  Definitions(OTF2_Archive* archive, const References& references)
      : out_(checked(OTF2_Archive_GetGlobalDefWriter(archive))),
        references_(references),
        run_(references.run),
        rows_(references.rows) {}

  void write() {
    const uint64_t ticks_per_second = 1'000'000'000;
    const reader::Interval span = rows_.span();
    check(OTF2_GlobalDefWriter_WriteClockProperties(
        out_, ticks_per_second, span.begin, span.length(), run_.start_realtime_ns + span.begin));
    for (const reader::Region& region : run_.regions) new_string(region.name);
    write_system();
    write_regions();
    write_samples();
    write_metrics();
    write_communicators();
  }

 private:
  OTF2_StringRef new_string(std::string_view text) {
    const size_t longest = OTF2_CHUNK_SIZE_MIN / 8;  // Escapes make it up to six times as long.
    check(OTF2_GlobalDefWriter_WriteString(out_, strings_,
                                           report::printable(text.substr(0, longest)).c_str()));
    return strings_++;
  }

  OTF2_StringRef string(const std::string& text) {
    const auto [entry, is_new] = known_.try_emplace(text, strings_);
    return is_new ? new_string(text) : entry->second;
  }

  void write_system() {
    const Hosts hosts(rows_);
    check(OTF2_GlobalDefWriter_WriteSystemTreeNode(
        out_, 0, string("run " + run_.key), string("machine"), OTF2_UNDEFINED_SYSTEM_TREE_NODE));
    for (size_t i = 0; i < hosts.all.size(); ++i) {
      check(OTF2_GlobalDefWriter_WriteSystemTreeNode(out_, i + 1, string(hosts.all[i].name),
                                                     string("node"), 0));
    }
    for (const std::span<const Row> own : rows_.by_process()) {
      const Row& first = own.front();
      check(OTF2_GlobalDefWriter_WriteLocationGroup(
          out_, first.process_place, string(report::process_label(*first.process)),
          OTF2_LOCATION_GROUP_TYPE_PROCESS, hosts.of_process[first.process_place] + 1,
          OTF2_UNDEFINED_LOCATION_GROUP));
    }
    for (const Row& row : rows_.all()) {
      check(OTF2_GlobalDefWriter_WriteLocation(
          out_, row.index, string(row.name), OTF2_LOCATION_TYPE_CPU_THREAD,
          references_.event_counts[row.index], row.process_place));
    }
  }

  void write_region(OTF2_RegionRef self, OTF2_StringRef name, RegionClass kind,
                    const std::string& file, uint32_t line) {
    check(OTF2_GlobalDefWriter_WriteRegion(
        out_, self, name, name, string(""), kind.role, kind.paradigm, OTF2_REGION_FLAG_NONE,
        file.empty() ? OTF2_UNDEFINED_STRING : string(file), line, 0));
  }

  void write_regions() {
    for (size_t i = 0; i < run_.regions.size(); ++i) {
      const reader::Region& region = run_.regions[i];
      write_region(i, i, classify(region), region.file, region.line);
    }
  }

  void write_samples() {
    const auto& functions = references_.sampled_functions.keys();
    if (functions.empty()) return;
    check(OTF2_GlobalDefWriter_WriteInterruptGenerator(
        out_, 0, string("cpu-time"), OTF2_INTERRUPT_GENERATOR_MODE_TIME, OTF2_BASE_DECIMAL, -9,
        references_.sampling_period_ns));
    for (size_t i = 0; i < functions.size(); ++i) {
      write_region(run_.regions.size() + i, string(*functions[i]),
                   {OTF2_PARADIGM_SAMPLING, OTF2_REGION_ROLE_FUNCTION}, {}, 0);
    }
    OTF2_CallingContextRef self = 0;
    for (const auto* context : references_.contexts.keys()) {
      check(OTF2_GlobalDefWriter_WriteCallingContext(
          out_, self++, run_.regions.size() + context->second, OTF2_UNDEFINED_SOURCE_CODE_LOCATION,
          context->first));
    }
  }

  void write_metrics() {
    OTF2_MetricRef self = 0;
    const auto write_metric = [&](OTF2_StringRef name, OTF2_MetricType type, OTF2_MetricMode mode,
                                  OTF2_Type value) {
      const bool is_time = self == reader::cpu_time_counter;
      check(OTF2_GlobalDefWriter_WriteMetricMember(out_, self, name, string(""), type, mode, value,
                                                   OTF2_BASE_DECIMAL, is_time ? -9 : 0,
                                                   string(is_time ? "s" : "#")));
      check(OTF2_GlobalDefWriter_WriteMetricClass(out_, self, 1, &self, OTF2_METRIC_ASYNCHRONOUS,
                                                  OTF2_RECORDER_KIND_CPU));
      ++self;
    };
    for (const std::string& name : run_.counters) {
      write_metric(
          string(name),
          self < format::built_in_counter_count ? OTF2_METRIC_TYPE_RUSAGE : OTF2_METRIC_TYPE_PAPI,
          OTF2_METRIC_ACCUMULATED_START, OTF2_TYPE_UINT64);
    }
    for (const reader::RegionIndex* label : references_.labels.keys()) {
      write_metric(*label, OTF2_METRIC_TYPE_USER, OTF2_METRIC_ABSOLUTE_POINT, OTF2_TYPE_INT64);
    }
    for (const auto& [point, name] : {std::pair{Point::progress, "progress"},
                                      {Point::latency_begin, "latency begins"},
                                      {Point::latency_end, "latency ends"}}) {
      check(OTF2_GlobalDefWriter_WriteParameter(out_, point, string(name),
                                                OTF2_PARAMETER_TYPE_STRING));
    }
  }

  OTF2_GroupRef write_group(OTF2_GroupType type, OTF2_Paradigm paradigm,
                            const std::vector<uint64_t>& members) {
    // Messages then name their peers by world rank, as the trace does.
    const bool global = type == OTF2_GROUP_TYPE_COMM_GROUP && paradigm == OTF2_PARADIGM_MPI;
    check(OTF2_GlobalDefWriter_WriteGroup(
        out_, groups_, string(""), type, paradigm,
        global ? OTF2_GROUP_FLAG_GLOBAL_MEMBERS : OTF2_GROUP_FLAG_NONE, members.size(),
        members.data()));
    return groups_++;
  }

  void write_communicators() {
    OTF2_CommRef self = 0;
    const auto write_communicator = [&](const std::string& name, OTF2_Paradigm paradigm,
                                        const std::vector<uint64_t>& members) {
      const OTF2_GroupRef group = write_group(OTF2_GROUP_TYPE_COMM_GROUP, paradigm, members);
      check(OTF2_GlobalDefWriter_WriteComm(out_, self++, string(name), group, OTF2_UNDEFINED_COMM,
                                           OTF2_COMM_FLAG_NONE));
    };
    std::vector<uint64_t> ranks(references_.communicators.ranks());
    for (size_t i = 0; i < ranks.size(); ++i) ranks[i] = rows_.by_process()[i].front().index;
    if (!ranks.empty()) write_group(OTF2_GROUP_TYPE_COMM_LOCATIONS, OTF2_PARADIGM_MPI, ranks);
    for (const auto& [name, members] : references_.communicators.all()) {
      write_communicator(name, OTF2_PARADIGM_MPI, {members.begin(), members.end()});
    }
    write_group(OTF2_GROUP_TYPE_COMM_LOCATIONS, OTF2_PARADIGM_PTHREAD,
                numbers_from(0, rows_.all().size()));
    for (const std::span<const Row> own : rows_.by_process()) {
      write_communicator("threads", OTF2_PARADIGM_PTHREAD,
                         numbers_from(own.front().index, own.size()));
    }
  }

  OTF2_GlobalDefWriter* out_;
  const References& references_;
  const reader::Run& run_;
  const Rows& rows_;
  std::map<std::string, OTF2_StringRef> known_;
  OTF2_StringRef strings_ = 0;
  OTF2_GroupRef groups_ = 0;
};

}  // namespace

void write_definitions(OTF2_Archive* archive, const References& references) {
  // Readers expect a file of local definitions for each location, even an empty one.
  check(OTF2_Archive_OpenDefFiles(archive));
  for (const Row& row : references.rows.all()) {
    check(OTF2_Archive_CloseDefWriter(archive,
                                      checked(OTF2_Archive_GetDefWriter(archive, row.index))));
  }
  check(OTF2_Archive_CloseDefFiles(archive));
  Definitions(archive, references).write();
}

}  // namespace lifeline::exports::otf2
