// The field numbers of Perfetto's protos/perfetto/trace that the export uses.
#pragma once

#include <protozero/pbf_builder.hpp>

namespace lifeline::exports::perfetto {

using protozero::pbf_builder;
using Tag = protozero::pbf_tag_type;

enum class Trace : Tag { packet = 1 };

enum class Packet : Tag {
  clock_snapshot = 6,
  timestamp = 8,
  sequence = 10,
  track_event = 11,
  interned_data = 12,
  sequence_flags = 13,
  trace_config = 33,
  defaults = 59,
  track_descriptor = 60,
};
inline constexpr uint32_t state_cleared = 1, needs_state = 2;

enum class TraceConfig : Tag { session_name = 22 };
enum class PacketDefaults : Tag { track_event = 11, clock = 58 };
enum class TrackEventDefaults : Tag { track = 11 };

enum class ClockSnapshot : Tag { clock = 1 };
enum class Clock : Tag { id = 1, timestamp = 2, is_incremental = 3 };
inline constexpr uint32_t boot_clock = 6, sequence_clock = 64;

enum class Track : Tag { uuid = 1, name = 2, process = 3, thread = 4, parent = 5, counter = 8 };
enum class ProcessTrack : Tag { pid = 1, command = 2, name = 6 };
enum class ThreadTrack : Tag { pid = 1, tid = 2, name = 5 };
enum class CounterTrack : Tag { unit = 3 };
enum class Unit : int32_t { none, nanoseconds, count };

enum class Event : Tag {
  category = 3,
  annotation = 4,
  type = 9,
  name = 10,
  track = 11,
  counter_value = 30,
  flow = 47,
  terminating_flow = 48,
};
enum class EventType : uint8_t { begin = 1, end, instant, counter };

enum class Annotation : Tag {
  name = 1,
  unsigned_value = 3,
  signed_value = 4,
  pointer = 7,
  text = 17
};

// The tables of interned texts, and their entries.
enum class Interned : Tag { category = 1, name = 2, annotation_name = 3, annotation_text = 29 };
enum class InternedText : Tag { id = 1, text = 2 };

}  // namespace lifeline::exports::perfetto
