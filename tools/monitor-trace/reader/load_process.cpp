#include "tools/monitor-trace/reader/load_process.hpp"

#include <algorithm>
#include <climits>
#include <unordered_map>

#include "callbacks/trace/format/records/counters.hpp"
#include "callbacks/trace/format/records/lifecycle.hpp"
#include "callbacks/trace/format/records/mpi.hpp"
#include "callbacks/trace/format/records/process.hpp"
#include "tools/monitor-trace/reader/file_header.hpp"
#include "tools/monitor-trace/support/failure.hpp"

namespace lifeline::reader {
namespace {

using format::RawRecord;
using format::Ticks;

constexpr size_t max_counters = 256;

int to_rank(int64_t number) { return number >= 0 && number < INT_MAX ? number : Process::no_rank; }

// The trace joins a command's words with spaces, so only the executable's path can tell that a
// space belongs to the first.
size_t length_of_first_word(std::string_view command, std::string_view executable) {
  const size_t first_space = std::min(command.find(' '), command.size());
  const size_t dots = std::min(command.find_first_not_of("./"), first_space);
  for (size_t end = first_space; end <= std::min(command.size(), dots + executable.size()); ++end) {
    const bool ends_word = end == command.size() || command[end] == ' ';
    if (ends_word && executable.ends_with(command.substr(dots, end - dots))) return end;
  }
  return first_space;
}

class Loader {
 public:
  Loader(Process& process, Run& run, SharedNames& names)
      : process_(process), run_(run), names_(names) {}

  void load() {
    for_each_process_record(run_, process_, [&](const RawRecord& record) { take(record); });
    process_.modules.finish();
    process_.program_length = length_of_first_word(process_.command, executable_);
    if (!begun_) run_.damage.add(process_.path, "the description of its process is missing");
    set_times();
    define_regions();
  }

 private:
  struct Definition {
    format::RegionId id;
    RegionKind kind;
    uint64_t address;
    Ticks when;
    std::string name;
  };

  void take(const RawRecord& record) {
    extend_to(record.time);
    switch (record.kind) {
      case format::ProcessBegin::record_kind:
        return take(record.as<format::ProcessBegin>());
      case format::ProcessEnd::record_kind:
        return take(record.as<format::ProcessEnd>());
      case format::Rank::record_kind:
        return take(record.as<format::Rank>());
      case format::CounterDefinition::record_kind:
        return take(record.as<format::CounterDefinition>());
      case format::ModuleLoad::record_kind:
        return take(record.as<format::ModuleLoad>());
      case format::ModuleUnload::record_kind:
        return process_.modules.unload(record.as<format::ModuleUnload>().begin, record.time);
      case format::RegionDefinition::record_kind:
        return take(record.as<format::RegionDefinition>(), record.time);
      case format::Note::record_kind:
        return process_.notes.push_back(std::string(record.as<format::Note>().text));
      case format::Recording::record_kind:
        if ((record.as<format::Recording>().on != 0) == (switches_.size() % 2 == 1)) {
          switches_.push_back(record.time);
        }
        return;
      case format::ClockAnchor::record_kind: {
        const auto anchor = record.as<format::ClockAnchor>();
        return anchors_.push_back({record.time, anchor.monotonic_ns, anchor.realtime_ns});
      }
      case format::Communicator::record_kind: {
        const auto communicator = record.as<format::Communicator>();
        process_.communicators[communicator.id] = {communicator.key, communicator.size};
        return;
      }
      default:
        return;
    }
  }

  void take(const format::ProcessBegin& begin) {
    begun_ = true;
    process_.pid = begin.pid;
    process_.parent_pid = begin.parent_pid;
    process_.forked = begin.forked != 0;
    process_.rank = to_rank(begin.launcher_rank);
    process_.world_size = std::max(to_rank(begin.launcher_size), 0);
    process_.host = begin.host;
    process_.command = begin.command;
  }

  void take(const format::ProcessEnd& end) {
    process_.status = end.status;
    process_.ending = end.how == format::ProcessEnding::signal ? Ending::signal
                      : end.how == format::ProcessEnding::exec ? Ending::exec
                                                               : Ending::exit;
  }

  void take(const format::Rank& rank) {
    process_.rank = to_rank(static_cast<int64_t>(rank.rank));
    process_.world_size = std::max(to_rank(static_cast<int64_t>(rank.size)), 0);
    process_.is_mpi = process_.rank != Process::no_rank;
  }

  void take(const format::CounterDefinition& counter) {
    if (counter.index != process_.counters.size() || counter.index >= max_counters) return;
    process_.counters.push_back(names_.counters.number_of(std::string(counter.name)));
    if (counter.per_region != 0) process_.region_counters.push_back(process_.counters.back());
  }

  void take(const format::ModuleLoad& module) {
    const Binary binary{std::string(module.path), std::string(module.build_id), module.file_size,
                        module.modified_ns};
    if (executable_.empty()) executable_ = module.path;
    process_.modules.load(module.begin, module.end, module.bias, run_.symbols.add(binary));
  }

  void take(const format::RegionDefinition& region, Ticks when) {
    if (region.id == 0 || region.id >= format::region_limit) return;
    definitions_.push_back({static_cast<format::RegionId>(region.id), region.kind, region.address,
                            when, std::string(region.name)});
  }

  void extend_to(Ticks ticks) {
    first_ = std::min(first_, ticks);
    last_ = std::max(last_, ticks);
  }

  void extend_to_records_of(const Stream& stream) {
    const auto has_records = [](const Block& block) { return block.words != 0; };
    const auto last = std::find_if(stream.blocks.rbegin(), stream.blocks.rend(), has_records);
    if (last == stream.blocks.rend()) return;
    if (!begun_) extend_to(stream.blocks.front().start);
    const Stream ending{stream.number, {*last}};
    RecordCursor cursor(process_.path, ending, run_.damage);
    for (RawRecord record; cursor.next(record);) last_ = std::max(last_, record.time);
  }

  void set_times() {
    for (const Stream& stream : process_.blocks.threads) extend_to_records_of(stream);
    first_ = std::min(first_, last_);
    if (anchors_.empty()) anchors_.push_back({first_, 0, process_.start_realtime_ns});
    process_.clock = Clock(anchors_, run_.start_realtime_ns);
    process_.begin = process_.clock.at(first_);
    process_.end = std::max(process_.begin, process_.clock.at(last_));
    for (size_t i = 0; i < switches_.size(); i += 2) {
      const Time resumed = i + 1 < switches_.size() ? process_.clock.at(switches_[i + 1]) : never;
      process_.pauses.spans.push_back({process_.clock.at(switches_[i]), resumed});
    }
  }

  Region describe(const Definition& definition) const {
    if (definition.address == 0 || definition.kind == RegionKind::lock_operation) {
      return {definition.name, definition.kind, {}, 0};
    }
    const Code code = process_.modules.locate(definition.address, definition.when);
    if (definition.kind == RegionKind::function) {
      const Frame& frame = run_.symbols.frames(code).back();
      return {frame.function, definition.kind, frame.file, frame.line};
    }
    const Frame& frame = run_.symbols.own_frame(code.call_site());
    const std::string place = frame.file.empty() ? frame.function : frame.place();
    return {definition.name.empty() ? place : definition.name + " at " + place, definition.kind,
            frame.file, frame.line};
  }

  void define_regions() {
    // Ids are nearly dense, so one far beyond their number is damage.
    const size_t id_limit = 2 * definitions_.size() + format::short_region_limit;
    process_.regions[0].region = names_.regions.number_of({"(undefined region)", {}, {}, 0});
    std::unordered_map<RegionIndex, uint32_t> first_ids;
    for (const Definition& definition : definitions_) {
      if (definition.id > id_limit) continue;
      const Region region = describe(definition);
      if (region.kind == RegionKind::lock_operation) {
        process_.operation_sites[definition.id] = definition.address;
      }
      const RegionIndex index = names_.regions.number_of(region);
      if (definition.id >= process_.regions.size()) {
        process_.regions.resize(definition.id + 1, LocalRegion(process_.regions[0]));
      }
      const uint32_t first_id = first_ids.try_emplace(index, definition.id).first->second;
      process_.regions[definition.id] = {index, first_id, region.kind, region.activity()};
    }
    process_.regions.shrink_to_fit();
  }

  Process& process_;
  Run& run_;
  SharedNames& names_;
  std::string executable_;  // the first module
  std::vector<Clock::Anchor> anchors_;
  std::vector<Definition> definitions_;
  std::vector<Ticks> switches_;  // when recording went off, on, off...
  Ticks first_ = UINT64_MAX, last_ = 0;
  bool begun_ = false;
};

}  // namespace

std::optional<Process> load_process(const std::string& path, Run& run, SharedNames& names) {
  const InputFile file(path);
  const auto header = read_file_header(file, path, run.damage);
  if (!header) return {};
  if (header->version > format::version) {
    throw Failure(fmt::format(
        "{} has trace format version {}, and this monitor-trace reads up to version {}; use the "
        "newer monitor-trace that recorded it",
        path, header->version, format::version));
  }
  Process process;
  process.path = path;
  process.start_realtime_ns = header->start_realtime_ns;
  process.lost = header->lost;
  process.loss_cause = header->loss_cause;
  process.blocks = index_blocks(file, path, run.damage);
  Loader(process, run, names).load();
  return process;
}

}  // namespace lifeline::reader
