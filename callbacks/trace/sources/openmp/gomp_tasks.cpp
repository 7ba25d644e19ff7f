#include "callbacks/trace/sources/openmp/gomp_tasks.hpp"

#include <algorithm>
#include <cstring>
#include <new>

#include "libmonitor/sys/arena.hpp"

namespace lifeline::trace::openmp::gomp {
namespace {

// Bits of the flags that GCC passes.
constexpr unsigned no_group = 1U << 11;
constexpr unsigned has_reductions = 1U << 12;
constexpr unsigned detached = 1U << 13;

size_t alignment_for(const TaskData& task) {
  return std::max<size_t>(task.alignment, alignof(Envelope));
}

size_t offset_for(const TaskData& task) {
  return sys::round_up(sizeof(Envelope), alignment_for(task));
}

void* contents_of(Envelope& envelope) {
  return reinterpret_cast<char*>(&envelope) + envelope.offset;
}

void pass_head(const Envelope& envelope, unsigned words, void* data) {
  if (words != 0) std::memcpy(data, envelope.head, words * sizeof envelope.head[0]);
}

void copy_task(void* to, void* from) {
  Envelope& envelope = *new (to) Envelope(*static_cast<const Envelope*>(from));
  pass_head(envelope, envelope.words_for_copy, envelope.data);
  envelope.copy(contents_of(envelope), envelope.data);
}

void run_task(void* data) {
  Envelope& envelope = *static_cast<Envelope*>(data);
  pass_head(envelope, envelope.words_for_body, contents_of(envelope));
  Thread* const thread = current_thread();
  const bool inside_wait = thread != nullptr && begin_task(*thread, envelope.region);
  run_body(thread, *envelope.binding, envelope.body, contents_of(envelope));
  if (thread != nullptr) end_task(*thread, envelope.region, inside_wait);
}

Envelope envelope_for(const Call& call, const TaskData& task, RegionsByAddress& regions) {
  const auto offset = static_cast<uint32_t>(offset_for(task));
  return {{},     task.body, task.copy, task.data, &call.binding, region_at(regions, call.site),
          offset, 0,         0};
}

}  // namespace

Envelope task_envelope(const Call& call, const TaskData& task, unsigned flags) {
  Envelope envelope = envelope_for(call, task, tasks);
  if ((flags & detached) != 0 && task.data != nullptr) {
    (task.copy != nullptr ? envelope.words_for_copy : envelope.words_for_body) = 1;
  }
  return envelope;
}

Envelope taskloop_envelope(const Call& call, const TaskData& task, unsigned flags) {
  Envelope envelope = envelope_for(call, task, taskloops);
  if ((flags & has_reductions) != 0) std::memcpy(envelope.head, task.data, sizeof envelope.head);
  envelope.words_for_body = 2;
  return envelope;
}

bool taskloop_waits(unsigned flags) { return (flags & no_group) == 0; }

size_t room_for(const TaskData& task) {
  return alignment_for(task) + offset_for(task) + (task.copy == nullptr ? task.size : 0);
}

// Plain data get no copy function of ours: libgomp would not discard such a task when cancelled.
TaskData enclose(const TaskData& task, const Envelope& envelope, void* room) {
  const size_t alignment = alignment_for(task);
  const uintptr_t place = sys::round_up(reinterpret_cast<uintptr_t>(room), alignment);
  Envelope& ours = *new (reinterpret_cast<void*>(place)) Envelope(envelope);
  if (task.copy == nullptr && task.size != 0) std::memcpy(contents_of(ours), task.data, task.size);
  return {run_task, &ours, task.copy != nullptr ? copy_task : nullptr, task.size + envelope.offset,
          static_cast<long>(alignment)};
}

}  // namespace lifeline::trace::openmp::gomp
