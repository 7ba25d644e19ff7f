#include <utility>

#include "callbacks/trace/format/records/mpi.hpp"
#include "tools/monitor-trace/export/paraver/stream_feed.hpp"
#include "tools/monitor-trace/export/row_visitor.hpp"

namespace lifeline::exports::paraver {
namespace {

class Events : public RowVisitor {
 public:
  Events(const Context& context, const Row& first, Lines& out)
      : RowVisitor(context.request.run, context.rows, *first.process, *first.stream),
        communicators_(context.communicators),
        legend_(context.legend),
        out_(out) {}

  void begin_thread(const reader::Thread& thread) {
    head_ = "2:" + object_of(row_of(thread)) + ':';
    totals_.clear();
    write(thread.begin, thread_number, uint64_t{thread.number} + 1);
    if (thread.number == 0) return write(thread.begin, application, 1);
    write(thread.begin, pthread_function,
          legend_.name_value(pthread_function, role_at_begin(thread)));
  }

  void end_thread(const reader::Thread& thread) {
    write(thread.end, thread.number == 0 ? application : pthread_function, 0);
    write(thread.end, thread_number, 0);
  }

  [[gnu::always_inline]] void enter(const reader::Call& call) {
    const RegionCode& code = legend_.region(call.region);
    if (code.type != no_event) write(call.begin, code.type, code.value);
  }

  [[gnu::always_inline]] void leave(const reader::Call& call, Time now, reader::Exit) {
    const Type type = legend_.region(call.region).type;
    if (type != no_event) write(now, type, '0');
    release_counters([&](uint32_t counter, uint64_t total) { write_counter(now, counter, total); });
  }

  void record(const format::RawRecord& record, Time now, const reader::Call* innermost) {
    if (take_counters(
            record, [&](uint32_t counter, uint64_t total) { write_counter(now, counter, total); }))
      return;
    switch (record.kind) {
      case format::Value::record_kind: {
        const auto point = record.as<format::Value>();
        return write(now, legend_.value_type(process_.region(point.label).region), point.value);
      }
      case format::Progress::record_kind:
        return write_point(now, progress, record.as<format::Progress>().label);
      case format::LatencyBegin::record_kind:
        return write_point(now, latency_begin, record.as<format::LatencyBegin>().label);
      case format::LatencyEnd::record_kind:
        return write_point(now, latency_end, record.as<format::LatencyEnd>().label);
      case format::Sample::record_kind:
        return write(now, sample, legend_.name_value(sample, sampled_function(record)));
      case format::Gap::record_kind:
        return write(now, lost_events, record.as<format::Gap>().lost);
      case format::ThreadCreate::record_kind:
        write(now, pthread_call, pthread_create_value);
        return write(now, pthread_call, 0);
      default:
        if (innermost != nullptr) write_mpi_fact(record, now, *innermost);
    }
  }

 private:
  [[gnu::always_inline]] void write(Time now, uint32_t type, std::integral auto value) {
    out_.add(now, head_, now, ':', type, ':', value);
  }

  void write_point(Time now, Type type, uint64_t label) {
    write(now, type, legend_.name_value(type, run_.regions[process_.region(label).region].name));
  }

  // What is said of a call goes on the line of its event, as Extrae has it.
  void attach(Time now, uint32_t type, std::integral auto value) {
    if (out_.lines.empty() || out_.lines.back().time != now) return write(now, type, value);
    out_.extend_last(':', type, ':', value);
  }

  // Paraver expects the count since the thread's previous reading.
  void write_counter(Time now, uint32_t counter, uint64_t total) {
    totals_.resize(run_.counters.size());
    const uint64_t before = std::exchange(totals_[counter], total);
    attach(now, legend_.counter(counter), total - std::min(before, total));
  }

  void write_mpi_fact(const format::RawRecord& record, Time now, const reader::Call& call) {
    if (record.is<format::MpiCollective>()) {
      const auto part = record.as<format::MpiCollective>();
      attach(now, mpi_bytes_sent, part.bytes_sent);
      attach(now, mpi_bytes_received, part.bytes_received);
      if (part.root >= 0 && part.root == process_.rank) attach(now, mpi_is_root, 1);
      if (const auto number = communicators_.find(process_, part.communicator))
        attach(now, mpi_communicator, *number + 1);
    } else if (record.is<format::MpiOneSided>()) {
      const auto access = record.as<format::MpiOneSided>();
      attach(now, mpi_one_sided_bytes, access.bytes_put + access.bytes_got);
      if (access.target >= 0) attach(now, mpi_one_sided_target, access.target);
    } else if (record.is<format::MpiFile>()) {
      const auto access = record.as<format::MpiFile>();
      attach(now, mpi_file_bytes, access.bytes_read + access.bytes_written);
    } else if (record.is<format::FailedPolls>()) {
      const bool probes = legend_.region(call.region).state == State::probe;
      attach(now, probes ? mpi_failed_probes : mpi_failed_tests,
             record.as<format::FailedPolls>().count);
    }
  }

  const Communicators& communicators_;
  Legend& legend_;
  Lines& out_;
  std::string head_;
  std::vector<uint64_t> totals_;  // by counter
};

}  // namespace

std::unique_ptr<Feed> open_events(const Context& context, const Row& first) {
  return std::make_unique<StreamFeed<Events>>(context, first);
}

}  // namespace lifeline::exports::paraver
