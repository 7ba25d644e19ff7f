#include "tools/monitor-trace/export/perfetto/sequence.hpp"

#include "tools/monitor-trace/report/page.hpp"

namespace lifeline::exports::perfetto {

Sequence::Sequence(Sink& out, uint32_t id) : out_(out), id_(id) {
  packet(
      [](pbf_builder<Packet>& first) { first.add_uint32(Packet::sequence_flags, state_cleared); });
}

Sequence::Sequence(Sink& out, uint32_t id, uint64_t track)
    : out_(out), id_(id), is_incremental_(true) {
  packet([&](pbf_builder<Packet>& first) {
    first.add_uint32(Packet::sequence_flags, state_cleared);
    {
      pbf_builder<PacketDefaults> defaults(first, Packet::defaults);
      defaults.add_uint32(PacketDefaults::clock, sequence_clock);
      pbf_builder<TrackEventDefaults>(defaults, PacketDefaults::track_event)
          .add_uint64(TrackEventDefaults::track, track);
    }
    // Every snapshot is of time 0, as Perfetto rejects one that is earlier than the one before.
    pbf_builder<ClockSnapshot> snapshot(first, Packet::clock_snapshot);
    for (const uint32_t clock_id : {boot_clock, sequence_clock}) {
      pbf_builder<Clock> clock(snapshot, ClockSnapshot::clock);
      clock.add_uint32(Clock::id, clock_id);
      clock.add_uint64(Clock::timestamp, 0);
      if (clock_id == sequence_clock) clock.add_bool(Clock::is_incremental, true);
    }
  });
}

uint64_t Sequence::intern(Interned table, std::string_view text) {
  auto& known = interned_[table];
  if (const auto found = known.find(text); found != known.end()) return found->second;
  const uint64_t id = known.size() + 1;
  known.emplace(text, id);
  packet([&](pbf_builder<Packet>& definition) {
    definition.add_uint32(Packet::sequence_flags, needs_state);
    pbf_builder<Interned> tables(definition, Packet::interned_data);
    pbf_builder<InternedText> entry(tables, table);
    entry.add_uint64(InternedText::id, id);
    entry.add_string(InternedText::text, report::printable(text));
  });
  return id;
}

void Sequence::event(Time now, EventType type, std::string_view fields) {
  char type_field[2];
  put(type_field, Event::type, static_cast<uint64_t>(type));
  packet([&](pbf_builder<Packet>& event) {
    event.add_uint64(Packet::timestamp, timestamp(now));
    event.add_uint32(Packet::sequence_flags, needs_state);
    event.add_bytes_vectored(Packet::track_event, std::string_view(type_field, sizeof type_field),
                             fields);
  });
}

}  // namespace lifeline::exports::perfetto
