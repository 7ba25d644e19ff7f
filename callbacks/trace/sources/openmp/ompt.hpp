// The part of OpenMP 5's tool interface that we use. The standard fixes its numbers and layouts,
// and a build with GCC has no omp-tools.h.
#pragma once

#include "callbacks/trace/sources/openmp/thread.hpp"

namespace lifeline::trace::openmp::ompt {

enum class Event {
  parallel_begin = 3,
  parallel_end = 4,
  task_create = 5,
  task_schedule = 6,
  implicit_task = 7,
  sync_region_wait = 16,
  mutex_released = 17,
  work = 20,
  sync_region = 23,
  mutex_acquire = 26,
  mutex_acquired = 27,
  nest_lock = 28,
};

enum class Endpoint { begin = 1, end = 2 };

enum class Work { loop = 1, sections = 2, taskloop = 7, first_schedule = 10, last_schedule = 13 };

enum class Sync {
  implicit_barrier = 2,  // Before OpenMP 5.1, also that at the end of a parallel region.
  taskwait = 5,
  taskgroup = 6,
  parallel_barrier = 9,
  teams_barrier = 10,
};

enum class Mutex { lock = 1, test_lock, nest_lock, test_nest_lock, critical, atomic, ordered };

enum class TaskStatus {
  complete = 1,
  yield,
  cancel,
  detach,
  early_fulfill,
  late_fulfill,
  switched,
  taskwait_complete,
};

inline constexpr int taskwait_flag = 0x10;

using SetCallback = int (*)(Event, void (*)());
using Lookup = void* (*)(const char* name);

struct Tool {
  int (*initialize)(Lookup, int device, void* tool_data);
  void (*finalize)(void* tool_data);
  uint64_t tool_data;
};

// Our use of the word that the runtime keeps with each task.
struct Task {
  static constexpr unsigned id_bits = 20;

  uint64_t region : id_bits;
  uint64_t wait : id_bits;   // The wait that the task is in.
  uint64_t child : id_bits;  // The region of the task that runs on top of this one.
  uint64_t waiting : 1;
  uint64_t has_child : 1;
  uint64_t child_inside_wait : 1;
};
static_assert(sizeof(Task) == sizeof(uint64_t));

// libomp gives no site, or one of its own, for a tail call and for some constructs. Then the
// enclosing region's stands in.
const void* site_in_program(const Thread& thread, const void* site);

// The callbacks of ompt_tasks.cpp.
void on_task_create(Task*, const void* frame, Task* task, int flags, int, const void* site);
void on_task_schedule(Task* prior, TaskStatus status, Task* next);
void on_sync_region(Sync kind, Endpoint endpoint, void* team, Task* task, const void* site);
void on_wait(Sync kind, Endpoint endpoint, void* team, Task* task, const void* site);
void on_taskloop(Endpoint endpoint, Task& task, const void* site);

}  // namespace lifeline::trace::openmp::ompt
