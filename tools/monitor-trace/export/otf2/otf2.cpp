// An OTF2 archive, written through libotf2 with one location open on each core.

#include "callbacks/trace/format/records/mpi.hpp"
#include "tools/monitor-trace/analysis/sampled_stack.hpp"
#include "tools/monitor-trace/export/formats.hpp"
#include "tools/monitor-trace/export/otf2/archive.hpp"
#include "tools/monitor-trace/export/otf2/references.hpp"
#include "tools/monitor-trace/export/otf2/region_kinds.hpp"
#include "tools/monitor-trace/export/row_visitor.hpp"
#include "tools/monitor-trace/reader/walk.hpp"

namespace lifeline::exports {
namespace {

using namespace otf2;

class Events : public RowVisitor {
 public:
  Events(const reader::Lane& lane, OTF2_Archive* archive, References& references)
      : RowVisitor(lane.run, references.rows, lane.process, lane.stream),
        archive_(archive),
        references_(references) {}

  void begin_thread(const reader::Thread& thread) {
    if (const Row& row = row_of(thread); &row != row_) {
      close_row();
      row_ = &row;
      out_ = checked(OTF2_Archive_GetEvtWriter(archive_, row.index));
    }
    stack_.clear();
    check(OTF2_EvtWriter_ThreadBegin(out_, nullptr, thread.begin, references_.threads_of(*row_),
                                     thread.parent < 0 ? OTF2_UNDEFINED_UINT64 : thread.number));
  }

  // Which thread joins which is not recorded.
  void end_thread(const reader::Thread& thread) {
    check(OTF2_EvtWriter_ThreadEnd(out_, nullptr, thread.end, references_.threads_of(*row_),
                                   OTF2_UNDEFINED_UINT64));
  }

  void close_row() {
    if (row_ == nullptr) return;
    check(OTF2_EvtWriter_GetNumberOfEvents(out_, &references_.event_counts[row_->index]));
    check(OTF2_Archive_CloseEvtWriter(archive_, out_));
  }

  void enter(const reader::Call& call) {
    check(OTF2_EvtWriter_Enter(out_, nullptr, call.begin, call.region));
  }

  void leave(const reader::Call& call, Time now, reader::Exit) {
    release_counters([&](uint32_t counter, uint64_t total) {
      write_metric(now, counter, OTF2_TYPE_UINT64, total);
    });
    if (call.mark == awaited) complete(now);
    check(OTF2_EvtWriter_Leave(out_, nullptr, now, call.region));
  }

  void record(const format::RawRecord& record, Time now, reader::Call* innermost) {
    if (take_counters(record, [&](uint32_t counter, uint64_t total) {
          write_metric(now, counter, OTF2_TYPE_UINT64, total);
        }))
      return;
    if (const auto point = point_of(record))
      return check(OTF2_EvtWriter_ParameterString(out_, nullptr, now, point->kind, point->label));
    switch (record.kind) {
      case format::Value::record_kind: {
        const auto point = record.as<format::Value>();
        return write_metric(now, references_.metric_of(process_.region(point.label).region),
                            OTF2_TYPE_INT64, point.value);
      }

      case format::ThreadCreate::record_kind:
        return check(OTF2_EvtWriter_ThreadCreate(out_, nullptr, now, references_.threads_of(*row_),
                                                 record.as<format::ThreadCreate>().thread));
      case format::Sample::record_kind:
      case format::CreationStack::record_kind:
        return follow_stack(record, now);
      case format::MpiSend::record_kind:
        return write_message(OTF2_EvtWriter_MpiSend, now, record.as<format::MpiSend>());
      case format::MpiReceive::record_kind:
        receives_.push_back(record.as<format::MpiReceive>());
        return complete_with(innermost, now);
      case format::MpiCollective::record_kind:
        return begin_collective(record.as<format::MpiCollective>(), now, innermost);
    }
  }

 private:
  // The mark of a call at whose end a receive or a collective is complete.
  static constexpr uint32_t awaited = 1;

  struct Collective {
    OTF2_CollectiveOp operation;
    OTF2_CommRef communicator;
    uint32_t root;
    uint64_t bytes_sent, bytes_received;
  };

  void write_metric(Time now, OTF2_MetricRef metric, OTF2_Type type, uint64_t bits) {
    const OTF2_MetricValue value{.unsigned_int = bits};
    check(OTF2_EvtWriter_Metric(out_, nullptr, now, metric, 1, &type, &value));
  }

  void follow_stack(const format::RawRecord& record, Time now) {
    stack_.take(record);
    contexts_.resize(std::min(contexts_.size(), stack_.unchanged()));
    if (!record.is<format::Sample>()) return;
    const std::span<const reader::Code> new_frames = stack_.frames().subspan(contexts_.size());
    for (const reader::Code code : new_frames) {
      const uint32_t function = references_.sampled_functions.number_of(function_at(code));
      const OTF2_CallingContextRef caller =
          contexts_.empty() ? OTF2_UNDEFINED_CALLING_CONTEXT : contexts_.back();
      contexts_.push_back(references_.contexts.number_of({caller, function}));
    }
    references_.sampling_period_ns = record.as<format::Sample>().weight_ns;
    const uint32_t unwind_distance = new_frames.size() + 1;
    check(OTF2_EvtWriter_CallingContextSample(out_, nullptr, now, contexts_.back(), unwind_distance,
                                              0));
  }

  // OTF2 cannot name a peer that is not in the archive.
  template <class Write, class End>
  void write_message(Write write, Time now, const End& end) {
    const auto communicator = references_.communicators.find(process_, end.communicator);
    const auto peer = references_.communicators.place_of(process_, end.peer);
    if (communicator && peer)
      check(write(out_, nullptr, now, *peer, *communicator, end.tag, end.bytes));
  }

  void begin_collective(const format::MpiCollective& part, Time now, reader::Call* call) {
    if (call == nullptr || collective_) return;
    const auto operation = classify(run_.regions[call->region]).operation;
    const auto communicator = references_.communicators.find(process_, part.communicator);
    if (!operation || !communicator) return;
    const uint32_t root =
        references_.communicators.place_of(process_, part.root).value_or(OTF2_UNDEFINED_UINT32);
    collective_ = {*operation, *communicator, root, part.bytes_sent, part.bytes_received};
    check(OTF2_EvtWriter_MpiCollectiveBegin(out_, nullptr, now));
    complete_with(call, now);
  }

  void complete_with(reader::Call* call, Time now) {
    if (call == nullptr || call->activity != reader::Activity::mpi) return complete(now);
    call->mark = awaited;
  }

  void complete(Time now) {
    for (const format::MpiReceive& receive : receives_)
      write_message(OTF2_EvtWriter_MpiRecv, now, receive);
    receives_.clear();
    if (!collective_) return;
    const auto [operation, communicator, root, sent, received] = *std::exchange(collective_, {});
    check(OTF2_EvtWriter_MpiCollectiveEnd(out_, nullptr, now, operation, communicator, root, sent,
                                          received));
  }

  OTF2_Archive* archive_;
  References& references_;
  const Row* row_ = nullptr;
  OTF2_EvtWriter* out_ = nullptr;
  std::vector<format::MpiReceive> receives_;
  std::optional<Collective> collective_;
  analysis::SampledStack stack_{process_.modules};
  std::vector<OTF2_CallingContextRef> contexts_;  // of its frames
};

}  // namespace

void write_otf2(const Request& request) {
  References references(request);
  Archive archive(request.destination, references.rows.all().size());
  check(OTF2_Archive_OpenEvtFiles(archive.get()));
  reader::for_each_lane(request.run, request.selection, "Exporting",
                        [&](const reader::Lane& lane, unsigned) {
                          Events events(lane, archive.get(), references);
                          lane.walk(events);
                          events.close_row();
                        });
  check(OTF2_Archive_CloseEvtFiles(archive.get()));
  write_definitions(archive.get(), references);
  archive.close();
}

}  // namespace lifeline::exports
