#include "libmonitor/lifecycle/thread.hpp"

#include <algorithm>

#include "libmonitor/lifecycle/dispatch.hpp"
#include "libmonitor/lifecycle/exit.hpp"
#include "libmonitor/lifecycle/shootdown.hpp"
#include "libmonitor/sys/cached_thread_id.hpp"
#include "libmonitor/sys/wiped_memory.hpp"

namespace lifeline::core {
namespace {

// Monitored threads, from their creation on. When the last one leaves, libc is about to exit.
constinit std::atomic<int> thread_count{0};

// A page that the kernel empties in any child with a copy of our memory.
constinit std::atomic<std::atomic<bool>*> own_memory_mark{nullptr};

void set_state(Thread& thread, ThreadState state) {
  thread.state = state;
  announce_change(thread);
}

// Fails if the shootdown has given up on the thread meanwhile.
bool change_state(Thread& thread, ThreadState from, ThreadState to) {
  if (!thread.state.compare_exchange_strong(from, to)) return false;
  announce_change(thread);
  return true;
}

// The thread publishes `starting` and then reads the phase; the exiting thread publishes the phase
// and then reads the states. So the shootdown waits for this thread, or this thread sees it.
void initialise(Thread& thread) {
  if (process.phase >= Phase::shootdown) {
    change_state(thread, ThreadState::starting, ThreadState::suspended);
    return;
  }
  const sys::IfLeft left(forsake_callback);
  if (thread.number == 0) {
    share_process_data();
  } else {
    debug("init_thread ", thread.number);
    const CallbackScope scope;
    for (thread.initialised = 0; thread.initialised < thread.client_count; ++thread.initialised) {
      void*& data = thread.data()[thread.initialised];
      data = ask(thread.initialised, &monitor_client::init_thread, data, thread.number, data);
    }
  }
  change_state(thread, ThreadState::starting, ThreadState::live);
}

void revive(Thread& thread) {
  const Section section;
  if (!change_state(thread, ThreadState::suspended, ThreadState::starting)) return;
  local.end = 0;
  std::fill_n(thread.data(), clients.all.size(), nullptr);
  initialise(thread);
}

}  // namespace

bool has_own_memory() {
  std::atomic<bool>* mark = own_memory_mark;
  if (mark != nullptr && mark->load(std::memory_order_relaxed)) return true;
  if (!is_own_process()) return false;
  static constinit std::atomic<bool> has_tried{false};
  if (!has_tried.exchange(true)) {
    bool is_wiped = false;
    void* page = sys::map_wiped_on_fork(1, &is_wiped);
    if (is_wiped) own_memory_mark = mark = static_cast<std::atomic<bool>*>(page);
  }
  if (mark != nullptr) *mark = true;
  return true;
}

void count_threads(int change) { thread_count += change; }

void become_main_thread() {
  if (local.thread == nullptr) local.thread = acquire_slot();
  thread_count = 1;
  local.ignored = false;
  local.end = 0;
  Thread* thread = local.thread;
  if (thread == nullptr) return;
  thread->tid = process.pid;
  thread->number = 0;
  thread->routine = nullptr;
  thread->state = ThreadState::live;
  share_process_data();
}

void share_process_data() {
  Thread* thread = local.thread;
  if (thread == nullptr || thread->number != 0) return;
  thread->initialised = clients.begun;
  for (size_t i = 0; i < clients.all.size(); ++i) thread->data()[i] = clients.all[i].process_data;
}

void begin_thread(Thread* thread) {
  const Section section;
  local.thread = thread;
  thread->initialised = 0;
  thread->tid = sys::cached_thread_id();
  thread->state = ThreadState::starting;
  initialise(*thread);
}

void finish_thread(monitor_thread_end end) {
  Thread* thread = local.thread;
  const Section section;
  if (thread == nullptr || !change_state(*thread, ThreadState::live, ThreadState::finishing)) {
    return;
  }
  const sys::IfLeft left(forsake_callback);
  debug("fini_thread ", thread->number);
  local.end = end;
  const CallbackScope scope;
  while (thread->initialised > 0) {
    const size_t index = --thread->initialised;
    tell(index, &monitor_client::fini_thread, thread->data()[index]);
  }
  set_state(*thread, ThreadState::suspended);
}

void forsake_callback() {
  Thread* thread = local.thread;
  if (thread == nullptr) return;
  // `initialised` remembers which clients are still owed their fini_thread.
  change_state(*thread, ThreadState::starting, ThreadState::live);
  change_state(*thread, ThreadState::finishing, ThreadState::live);
}

void leave_thread(monitor_thread_end end) {
  Thread* thread = local.thread;
  if (thread == nullptr || !has_own_memory()) return;
  const Section section;
  finish_thread(end);
  local.thread = nullptr;
  local.end = end;
  set_state(*thread, ThreadState::idle);
  release_slot(thread);
  if (--thread_count == 0) before_exit_inside_libc(0);
}

void follow_process() {
  Thread* thread = local.thread;
  if (thread == nullptr || local.ends_process) return;
  if (process.phase < Phase::shootdown) {
    if (thread->state == ThreadState::suspended && is_own_process()) revive(*thread);
  } else if (thread->state == ThreadState::live && !local.shootdown_blocked && is_own_process()) {
    finish_thread(MONITOR_THREAD_SHOT_DOWN);
  }
}

void catch_up() {
  follow_process();
  if (const int signal = local.deferred_fatal_signal) {
    local.deferred_fatal_signal = 0;
    sys::call(SYS_tgkill, sys::process_id(), sys::thread_id(), signal);
  }
}

}  // namespace lifeline::core
