#pragma once

#include <cstdint>
#include <string>

#include "callbacks/trace/format/decode.hpp"
#include "callbacks/trace/format/records/lifecycle.hpp"
#include "tools/monitor-trace/reader/process.hpp"

namespace lifeline::reader {

struct Thread {
  uint32_t process = 0;  // into Run::processes
  uint32_t number = 0;   // unique in the process; 0 is its first thread
  uint32_t stream = 0;   // Threads that have the same one never overlap.
  uint64_t tid = 0;
  int64_t parent = -1;  // the creator's number
  Code start_routine;   // offset 0 if there is none
  Time begin = 0;
  // These are known only at its end.
  Time end = 0;
  uint64_t crossings = 0;  // its Enter and Leave records in the selected time
  format::ThreadEnding ending = format::ThreadEnding::unknown;
  std::string name;
};

// One instance of a region on a thread.
struct Call {
  Time begin;
  Time inner;  // spent in the calls that have ended directly inside it
  RegionIndex region;
  uint32_t local_id;
  uint32_t mark;  // 0 at first; the visitor's to use, and kept across a split
  RegionKind kind;
  Activity activity;  // the thread's while this is its innermost call
  bool resumed;       // the later part of a split call
  bool recursive;     // inside another call of the same region
};

enum class Exit : uint8_t {
  left,
  split,       // It outlives the call around it, so it is entered again at once. Calls thus nest.
  cut,         // The selected time ends here.
  unfinished,  // Its thread ended, or its end was not recorded.
};

// What a walk tells of the threads in one stream, one thread after another. Times never fall, and
// everything that begins also ends, innermost first. Derive from this and hide the functions that
// you need; they are not virtual, as there are millions of calls.
struct Visitor {
  void begin_thread(const Thread&) {}
  void end_thread(const Thread&) {}

  void enter(Call&) {}
  void leave(const Call&, Time, Exit) {}

  // Follows the enter or leave that caused it. Outside all regions a thread is useful.
  void change_activity(Activity, Time) {}

  // Any record but an Enter, a Leave or a ThreadBegin. `innermost` is null outside all regions.
  // Process::region gives the meaning of a label, and ModuleMap::locate that of an address.
  void record(const format::RawRecord&, Time, Call* /*innermost*/) {}
};

}  // namespace lifeline::reader
