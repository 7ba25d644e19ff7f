// Perfetto's protobuf trace. Packets need no order between sequences, so rows are written on all
// cores at once.

#include <deque>

#include "tools/monitor-trace/export/formats.hpp"
#include "tools/monitor-trace/export/messages.hpp"
#include "tools/monitor-trace/export/perfetto/thread_events.hpp"
#include "tools/monitor-trace/export/perfetto/tracks.hpp"

namespace lifeline::exports {
namespace {

using namespace perfetto;

void write_pauses(Sequence& sequence, const Rows& rows) {
  for (const std::span<const Row> own : rows.by_process()) {
    const reader::Process& process = *own.front().process;
    for (const reader::Interval whole : process.pauses.spans) {
      const reader::Interval pause = whole.within(rows.span());
      if (pause.length() == 0) continue;
      std::string bytes;
      EventFields fields(sequence, bytes);
      fields.add_uint64(Event::track, track_of(process));
      const size_t track_only = bytes.size();
      fields.name("recording", "paused");
      sequence.event(pause.begin, EventType::begin, bytes);
      sequence.event(pause.end, EventType::end, bytes.substr(0, track_only));
    }
  }
}

// Each end of a message is a mark inside its MPI call, and a flow joins the two.
void write_messages(Sequence& sequence, const Request& request, const Rows& rows) {
  uint64_t flow = 0;
  std::string bytes;
  for_each_shown_message(
      request, rows, [&](const analysis::Message& message, const Row* from, const Row* to) {
        ++flow;
        const auto mark = [&](const Row& row, Time moment, std::string_view name, int32_t peer,
                              Event end) {
          bytes.clear();
          EventFields fields(sequence, bytes);
          fields.add_uint64(Event::track, track_of(row));
          fields.name("message", name);
          fields.argument("peer", peer, Annotation::signed_value);
          fields.argument("tag", message.tag, Annotation::signed_value);
          fields.argument("bytes", message.bytes);
          if (from != nullptr && to != nullptr) fields.add_fixed64(end, flow);
          sequence.event(moment, EventType::instant, bytes);
        };
        if (from != nullptr) mark(*from, message.sender.begin, "send", message.to, Event::flow);
        if (to == nullptr) return;
        const Time earliest =
            from != nullptr ? std::max(message.sender.begin, to->begin) : to->begin;
        mark(*to, std::max(message.receiver.end - 1, earliest), "receive", message.from,
             Event::terminating_flow);
      });
}

}  // namespace

void write_perfetto(const Request& request) {
  const Rows rows(request);
  OutputFile file(request.destination);
  std::deque<Sink> sinks;
  while (sinks.size() < worker_count()) sinks.emplace_back(file);

  Sequence shared(sinks.front(), first_row_sequence - 1);
  shared.packet([](pbf_builder<Packet>& packet) {
    pbf_builder<TraceConfig>(packet, Packet::trace_config)
        .add_string(TraceConfig::session_name, std::string(signature));
  });
  describe_tracks(shared, rows);
  sinks.front().flush();

  reader::for_each_lane(request.run, request.selection, "Exporting",
                        [&](const reader::Lane& lane, unsigned worker) {
                          ThreadEvents events(lane, rows, sinks[worker]);
                          lane.walk(events);
                        });
  for (Sink& sink : sinks) sink.flush();

  // Of events at one time, Perfetto takes first the one that is first in the file.
  write_pauses(shared, rows);
  write_messages(shared, request, rows);
  sinks.front().flush();
  file.close();
}

}  // namespace lifeline::exports
