#pragma once

#include <map>
#include <string>
#include <string_view>

#include "tools/monitor-trace/export/output/sink.hpp"
#include "tools/monitor-trace/export/perfetto/schema.hpp"
#include "tools/monitor-trace/reader/clock.hpp"

namespace lifeline::exports::perfetto {

using reader::Time;

// A series of packets that share interned texts. If it belongs to one track, its events need not
// name that, and their times are differences: an event then takes about 14 bytes.
class Sequence {
 public:
  // For events of any track, in any order.
  Sequence(Sink& out, uint32_t id);
  // For events in time order.
  Sequence(Sink& out, uint32_t id, uint64_t track);

  // The number that stands for a text, which may hold any bytes.
  uint64_t intern(Interned table, std::string_view text);

  // The packet that `fill` is given has only the sequence's id.
  template <class Fill>
  void packet(Fill&& fill) {
    packet_.clear();
    {
      pbf_builder<Trace> trace(packet_);
      pbf_builder<Packet> packet(trace, Trace::packet);
      packet.add_uint32(Packet::sequence, id_);
      fill(packet);
    }
    out_.add(packet_);
    out_.end_record();
  }

  // `fields` are further fields of the TrackEvent, encoded.
  void event(Time now, EventType type, std::string_view fields);

  // The same, encoded by hand since nearly all events are these.
  [[gnu::always_inline]] void begin(Time now, uint64_t name, uint64_t category) {
    short_event(now, EventType::begin, [&](char* out) {
      return put(put(out, Event::name, name), Event::category, category);
    });
  }
  [[gnu::always_inline]] void end(Time now) {
    short_event(now, EventType::end, [](char* out) { return out; });
  }

 private:
  template <class Field>
  [[gnu::always_inline]] static char* put(char* out, Field field, uint64_t value) {
    *out++ = static_cast<char>(static_cast<Tag>(field) << 3);
    return out + protozero::add_varint_to_buffer(out, value);
  }

  // A nested message of under 128 bytes, in a field below 16.
  template <class Field, class Fill>
  [[gnu::always_inline]] static char* put_message(char* out, Field field, Fill&& fill) {
    char* const end = fill(out + 2);
    out[0] = static_cast<char>(static_cast<Tag>(field) << 3 |
                               Tag(protozero::pbf_wire_type::length_delimited));
    out[1] = static_cast<char>(end - out - 2);
    return end;
  }

  template <class Fill>
  [[gnu::always_inline]] void short_event(Time now, EventType type, Fill&& fill) {
    out_.grow_to(put_message(out_.room(128), Trace::packet, [&](char* out) {
      out = put(out, Packet::timestamp, timestamp(now));
      out = put(put(out, Packet::sequence, id_), Packet::sequence_flags, needs_state);
      return put_message(out, Packet::track_event, [&](char* event) {
        return fill(put(event, Event::type, static_cast<uint64_t>(type)));
      });
    }));
    out_.end_record();
  }

  uint64_t timestamp(Time now) { return is_incremental_ ? now - std::exchange(last_, now) : now; }

  Sink& out_;
  uint32_t id_;
  bool is_incremental_ = false;
  Time last_ = 0;
  std::map<Interned, std::map<std::string, uint64_t, std::less<>>> interned_;
  std::string packet_;
};

// Builds the further fields of an event.
class EventFields : public pbf_builder<Event> {
 public:
  // Appends to `bytes`.
  EventFields(Sequence& sequence, std::string& bytes)
      : pbf_builder<Event>(bytes), sequence_(sequence) {}

  void name(std::string_view category, std::string_view name) {
    add_uint64(Event::category, sequence_.intern(Interned::category, category));
    add_uint64(Event::name, sequence_.intern(Interned::name, name));
  }

  // An argument that the viewer lists. A signed value is given as its two's complement.
  void argument(std::string_view name, uint64_t value, Annotation as = Annotation::unsigned_value) {
    pbf_builder<Annotation> annotation(*this, Event::annotation);
    annotation.add_uint64(Annotation::name, sequence_.intern(Interned::annotation_name, name));
    annotation.add_uint64(as, value);
  }

  void argument(std::string_view name, std::string_view text) {
    argument(name, sequence_.intern(Interned::annotation_text, text), Annotation::text);
  }

 private:
  Sequence& sequence_;
};

}  // namespace lifeline::exports::perfetto
