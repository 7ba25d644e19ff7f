#include <utility>

#include "callbacks/trace/format/records/mpi.hpp"
#include "tools/monitor-trace/export/paraver/feed.hpp"
#include "tools/monitor-trace/export/row_visitor.hpp"

namespace lifeline::exports::paraver {
namespace {

class Events : public RowVisitor {
 public:
  Events(const Context& context, const Row& first, Batch& out)
      : RowVisitor(context.request.run, context.rows, *first.process, *first.stream),
        communicators_(context.communicators),
        legend_(context.legend),
        out_(out) {}

  static Time complete_until(Time next) { return next; }

  void begin_thread(const reader::Thread& thread) {
    row_ = row_of(thread).index;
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
    if (type != no_event) write(now, type, 0);
    release_counters([&](uint32_t counter, uint64_t total) { write_counter(now, counter, total); });
  }

  void record(const format::RawRecord& record, Time now, const reader::Call* innermost) {
    if (take_counters(
            record, [&](uint32_t counter, uint64_t total) { write_counter(now, counter, total); }))
      return;
    if (const auto point = point_of(record)) {
      const Type type = std::array{progress, latency_begin, latency_end}[point->kind];
      return write(now, type, legend_.name_value(type, run_.regions[point->label].name));
    }
    switch (record.kind) {
      case format::Value::record_kind: {
        const auto point = record.as<format::Value>();
        return write(now, legend_.value_type(process_.region(point.label).region), point.value);
      }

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
  [[gnu::always_inline]] void write(Time now, uint32_t type, int64_t value) {
    out_.add_event({now, value, type, row_});
    last_written_ = now;
  }

  // What is said of a call goes on the line of its event, as Extrae has it.
  void attach(Time now, uint32_t type, int64_t value) {
    write(now, now == last_written_ ? type | Record::attached : type, value);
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
      if (std::exchange(communicator_id_, part.communicator) != part.communicator)
        communicator_ = communicators_.find(process_, part.communicator);
      if (communicator_) attach(now, mpi_communicator, *communicator_ + 1);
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
  Batch& out_;
  uint32_t row_ = 0;
  Time last_written_ = 0;
  std::optional<uint64_t> communicator_id_;  // of the last collective,
  std::optional<uint32_t> communicator_;     // and its number
  std::vector<uint64_t> totals_;             // by counter
};

}  // namespace

std::unique_ptr<Feed> open_events(const Context& context, const Row& first, Batch& batch) {
  return std::make_unique<StreamFeed<Events>>(context, first, batch);
}

}  // namespace lifeline::exports::paraver
