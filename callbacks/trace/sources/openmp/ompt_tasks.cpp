// OMPT's tasks, and the waits in which they run. Both nest without limit, so what is open is noted
// in the runtime's word for the task that it interrupts.
#include "callbacks/trace/sources/openmp/constructs.hpp"
#include "callbacks/trace/sources/openmp/ompt.hpp"
#include "callbacks/trace/sources/openmp/team.hpp"
#include "callbacks/trace/sources/pthread/waits.hpp"

namespace lifeline::trace::openmp::ompt {
namespace {

// The runtime's word for such a wait is shared by those nested in it, so it cannot hold a site.
constinit NamedRegion dependence_wait{RegionKind::openmp_wait, "omp taskwait"};

RegionId storable(RegionId region) { return region >> Task::id_bits == 0 ? region : 0; }

bool inside_runtime(const void* site) { return site == nullptr || pthread::is_ignored(site); }

// An untied task that ends while another thread is leaving it gets no callback on this thread, so
// whatever its parent does next calls this too.
void end_child(Thread& thread, Task& parent) {
  if (!parent.has_child) return;
  parent.has_child = false;
  thread.spawner = parent.wait != 0 && !parent.waiting ? parent.wait : parent.region;
  end_task(thread, parent.child, parent.child_inside_wait);
}

void begin_child(Thread& thread, Task& parent, const Task& child) {
  end_child(thread, parent);
  parent.child = child.region;
  parent.has_child = true;
  thread.spawner = child.region;
  parent.child_inside_wait = begin_task(thread, child.region);
}

// Before OpenMP 5.1 only the site tells: a worker gets none, and the leader that of the region.
bool ends_share(const Thread& thread, Sync kind, const void* site) {
  if (kind == Sync::parallel_barrier || kind == Sync::teams_barrier) return true;
  return kind == Sync::implicit_barrier &&
         (site == nullptr || (thread.share.leading && site == thread.share.site));
}

RegionsByAddress& waits_of(Sync kind) {
  if (kind == Sync::taskwait) return taskwaits;
  return kind == Sync::taskgroup ? taskgroups : barriers;
}

}  // namespace

const void* site_in_program(const Thread& thread, const void* site) {
  return inside_runtime(site) ? thread.share.site : site;
}

void on_task_create(Task*, const void*, Task* task, int flags, int, const void* site) {
  Thread* const thread = current_thread();
  if (thread == nullptr) return;
  if ((flags & taskwait_flag) != 0) return begin_wait(*thread, region_of(dependence_wait), site);
  *task = {};
  if (inside_runtime(site) && thread->spawner != 0) {
    // The runtime splits a long taskloop with tasks of its own, which make the chunks.
    task->region = thread->spawner;
  } else {
    task->region = storable(region_at(tasks, site_in_program(*thread, site)));
  }
  announce_wake(site);
}

void on_task_schedule(Task* prior, TaskStatus status, Task* next) {
  Thread* const thread = current_thread();
  if (thread == nullptr) return;
  if (status == TaskStatus::taskwait_complete) return end_wait(*thread, region_of(dependence_wait));
  if (prior == nullptr || next == nullptr) return;
  const bool switching = status == TaskStatus::switched || status == TaskStatus::yield;
  if (switching && !next->has_child) {
    begin_child(*thread, *prior, *next);
  } else {
    end_child(*thread, *next);
  }
}

// The group that surrounds a taskloop has the site that the loop itself lacks.
void on_sync_region(Sync kind, Endpoint endpoint, void*, Task*, const void* site) {
  if (kind != Sync::taskgroup) return;
  Thread* const thread = current_thread();
  if (thread != nullptr) thread->group_site = endpoint == Endpoint::begin ? site : nullptr;
}

// While a task makes a loop's chunks it is in no wait, so that field names the loop.
void on_taskloop(Endpoint endpoint, Task& task, const void* site) {
  Thread* const thread = current_thread();
  if (thread == nullptr) return;
  if (inside_runtime(site)) site = site_in_program(*thread, thread->group_site);
  task.wait = endpoint == Endpoint::begin ? storable(region_at(taskloops, site)) : 0;
  thread->spawner = task.wait != 0 ? task.wait : task.region;
}

void on_wait(Sync kind, Endpoint endpoint, void*, Task* task, const void* site) {
  Thread* const thread = current_thread();
  if (thread == nullptr || task == nullptr) return;
  end_child(*thread, *task);
  if (endpoint == Endpoint::end) {
    if (task->waiting) end_wait(*thread, task->wait);
    task->waiting = false;
    task->wait = 0;
  } else if (ends_share(*thread, kind, site)) {
    end_share(*thread);
  } else {
    RegionsByAddress& waits = waits_of(kind);
    if (&waits == &barriers) end_workshare(*thread);
    task->waiting = true;
    task->wait = storable(region_at(waits, site_in_program(*thread, site)));
    begin_wait(*thread, task->wait, site);
  }
}

}  // namespace lifeline::trace::openmp::ompt
