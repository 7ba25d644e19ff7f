// The recorder as a client of the core: each callback becomes records and the sources' hooks.

#include <monitor/client.h>
#include <sys/prctl.h>

#include <bit>

#include "callbacks/trace/format/records/lifecycle.hpp"
#include "callbacks/trace/recorder/counters.hpp"
#include "callbacks/trace/recorder/events.hpp"
#include "callbacks/trace/recorder/hooks.hpp"
#include "callbacks/trace/recorder/loader_walk.hpp"
#include "callbacks/trace/recorder/modules.hpp"
#include "callbacks/trace/recorder/process.hpp"
#include "callbacks/trace/recorder/regions.hpp"
#include "callbacks/trace/recorder/threads.hpp"

namespace lifeline::trace {
namespace {

using format::ProcessEnding;
using format::ThreadEnding;

void begin_thread(Slot* slot) {
  if (slot == nullptr || std::exchange(slot->monitored, true)) return;
  begin_thread_counters(*slot);
  run_hooks(&SourceHooks::thread_begin);
}

void end_thread(ThreadEnding how) {
  Slot* const slot = attached_slot();
  if (slot == nullptr) return;
  if (std::exchange(slot->monitored, false)) run_hooks_in_reverse(&SourceHooks::thread_end);
  emit_counter_totals(*slot);
  char name[16] = {};
  sys::call(SYS_prctl, PR_GET_NAME, name);
  emit(format::ThreadEnd{how, name});
  if (how == ThreadEnding::with_process) return;
  end_thread_counters(*slot);
  retire(*slot);
}

ThreadEnding thread_ending() {
  switch (monitor_get_thread_end()) {
    case MONITOR_THREAD_RETURNED:
      return ThreadEnding::returned;
    case MONITOR_THREAD_EXITED:
      return ThreadEnding::exited;
    case MONITOR_THREAD_CANCELLED:
      return ThreadEnding::cancelled;
    default:
      return ThreadEnding::with_process;
  }
}

void* init_process(int*, char**, void*) {
  forget_parent();
  if (!ensure_started()) return nullptr;
  if (std::exchange(process().ended, false)) emit(format::ProcessEnd{ProcessEnding::unknown, -1});
  attach_thread({});
  LoaderWalk::watch_forks();
  load_counters();
  process().begun = true;
  run_hooks(&SourceHooks::process_begin, process().forked);
  begin_thread(attached_slot());
  return nullptr;
}

void fini_process(int how, void*) {
  if (!ensure_started()) return;
  // Main has had no fini_thread if it is the one that ends the process.
  if (const Slot* const slot = own_slot();
      slot != nullptr && (slot->monitored || !process().begun)) {
    end_thread(ThreadEnding::with_process);
  }
  if (process().begun.exchange(false)) run_hooks_in_reverse(&SourceHooks::process_end);
  process().ended = true;

  static_assert(MONITOR_EXIT_NORMAL == int(ProcessEnding::exit) &&
                MONITOR_EXIT_SIGNAL == int(ProcessEnding::signal) &&
                MONITOR_EXIT_EXEC == int(ProcessEnding::exec));
  monitor_exit_info info{how, -1, nullptr};
  if (how != MONITOR_EXIT_EXEC) monitor_get_exit_info(&info);
  emit(format::ProcessEnd{static_cast<ProcessEnding>(how), info.code});
  anchor_clock();
}

void* thread_pre_create() {
  const Slot* const creator = own_slot();
  if (creator == nullptr) return nullptr;
  run_hooks(&SourceHooks::before_thread_create);
  const Birth birth{++process().last_thread, creator->stream.thread};
  monitor_thread_info info{};
  monitor_get_new_thread_info(&info);
  emit(format::ThreadCreate{birth.thread,
                            reinterpret_cast<format::Address>(info.mti_create_return_addr)});
  return std::bit_cast<void*>(birth);
}

void* init_thread(int, void* data) {
  begin_thread(attach_new_thread(std::bit_cast<Birth>(data)));
  return nullptr;
}

void post_fork(pid_t child, void*) {
  if (child > 0) emit(format::Fork{static_cast<format::Number>(child)});
}

// A region's definition may have noticed the change first.
void note_modules() {
  if (!ensure_started()) return;
  refresh_modules();
  if (modules_changed.exchange(false)) run_hooks(&SourceHooks::modules_changed);
}

void before_dlclose(void*) {
  ++modules_closing;
  note_modules();
  if (ensure_started()) RegionsByAddress::forget_all();
}

void after_dlclose(void*, int) {
  note_modules();
  if (modules_closing > 0) --modules_closing;  // A fork child starts from 0.
}

void init_mpi(int*, char***) {
  if (!ensure_started()) return;
  if (monitor_mpi_comm_rank() >= 0) {
    emit(format::Rank{static_cast<format::Number>(monitor_mpi_comm_rank()),
                      static_cast<format::Number>(monitor_mpi_comm_size())});
  }
  run_hooks(&SourceHooks::mpi_begin);
}

void fini_mpi() {
  if (ensure_started()) run_hooks_in_reverse(&SourceHooks::mpi_end);
}

constexpr monitor_client make_table() {
  monitor_client table{};
  table.version = MONITOR_CLIENT_VERSION;
  table.name = "monitor-trace";
  table.init_process = init_process;
  table.fini_process = fini_process;
  table.post_fork = post_fork;
  table.thread_pre_create = thread_pre_create;
  table.thread_post_create = [](void*) { free_retired_slots(); };
  table.init_thread = init_thread;
  table.fini_thread = [](void*) { end_thread(thread_ending()); };
  table.dlopen = [](const char*, int, void*) { note_modules(); };
  table.dlclose = before_dlclose;
  table.post_dlclose = after_dlclose;
  table.init_mpi = init_mpi;
  table.fini_mpi = fini_mpi;
  return table;
}

constexpr monitor_client table = make_table();

// Joining a run may add to the environment, which has to happen before main is handed its copy.
[[gnu::constructor]] void start_before_main() { ensure_started(); }

}  // namespace
}  // namespace lifeline::trace

MONITOR_CLIENT(trace, lifeline::trace::table);
