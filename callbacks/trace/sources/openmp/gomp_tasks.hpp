// libgomp's tasks. A task can run later on any thread, and all that comes with it is a copy of its
// data. So the data travel behind an envelope, which names the program's body and the region.
#pragma once

#include <alloca.h>

#include "callbacks/trace/sources/openmp/gomp_actions.hpp"

namespace lifeline::trace::openmp::gomp {

using Copy = void (*)(void* to, void* from);

// What the compiler passes first for any task.
struct TaskData {
  Body body;
  void* data;
  Copy copy;  // Null if the data are plain bytes.
  long size;
  long alignment;
};

struct Envelope {
  // libgomp uses the first words of the data: for a chunk's bounds and its loop's reductions, or
  // for a detached task's event.
  uint64_t head[3];
  Body body;
  Copy copy;
  void* data;  // The original, which is good only until the task has been made.
  const Binding* binding;
  RegionId region;
  uint32_t offset;         // From here to the program's data.
  uint8_t words_for_copy;  // How much of `head` the program's copy function has to see.
  uint8_t words_for_body;
};

Envelope task_envelope(const Call& call, const TaskData& task, unsigned flags);
Envelope taskloop_envelope(const Call& call, const TaskData& task, unsigned flags);
bool taskloop_waits(unsigned flags);

// The stack that `enclose` needs.
size_t room_for(const TaskData& task);
TaskData enclose(const TaskData& task, const Envelope& envelope, void* room);

void spawn(auto real, const TaskData& task, const Envelope& envelope, auto... rest) {
  const TaskData ours = enclose(task, envelope, alloca(room_for(task)));
  real(ours.body, ours.data, ours.copy, ours.size, ours.alignment, rest...);
}

void task(const Call& call, auto real, Body body, void* data, Copy copy, long size, long alignment,
          bool deferrable, unsigned flags, auto... rest) {
  const TaskData task{body, data, copy, size, alignment};
  announce_wake(call.site);
  spawn(real, task, task_envelope(call, task, flags), deferrable, flags, rest...);
}

// libgomp makes the chunks and waits for them in one call.
void taskloop(const Call& call, auto real, Body body, void* data, Copy copy, long size,
              long alignment, unsigned flags, auto... rest) {
  const TaskData task{body, data, copy, size, alignment};
  const auto run = [&] { spawn(real, task, taskloop_envelope(call, task, flags), flags, rest...); };
  if (taskloop_waits(flags)) return wait<&taskgroups>(call, run);
  announce_wake(call.site);
  run();
}

}  // namespace lifeline::trace::openmp::gomp
