#include "libmonitor/lifecycle/exit.hpp"

#include <cstdlib>

#include "libmonitor/lifecycle/own_stack.hpp"
#include "libmonitor/lifecycle/shootdown.hpp"
#include "libmonitor/lifecycle/signal_actions.hpp"
#include "libmonitor/lifecycle/signal_delivery.hpp"
#include "libmonitor/lifecycle/start.hpp"
#include "libmonitor/lifecycle/thread.hpp"
#include "libmonitor/sys/futex.hpp"

namespace lifeline::core {
namespace {

// How long a second exit lets the first go ahead, which without our delay would have won the race.
constexpr int64_t head_start = sys::nanoseconds_per_second;
// A callback of the first exit may be waiting for an unmonitored thread, or for a lock of a thread
// that a fatal signal has interrupted.
constexpr int64_t patience_when_in_the_way = 10 * sys::nanoseconds_per_second;

constinit std::atomic<bool> claimed{false};
constinit Exit first_exit{};  // written by the thread that has the claim, before `exit_begun`
constinit std::atomic<uint32_t> changes{0};
// A fatal signal that another thread took while the first exit was under way.
constinit std::atomic<int> late_signal{0};

void wake_late_threads() {
  ++changes;
  if (process.threaded) sys::futex_wake(changes);
}

void enter(Phase phase) {
  process.phase = phase;
  wake_late_threads();
}

bool has_head_start_over(const Exit& late, bool overlapped) {
  const bool first_is_exec = first_exit.info.how == MONITOR_EXIT_EXEC;
  if (late.info.how == MONITOR_EXIT_SIGNAL) return !first_exit.runs_handlers && !first_is_exec;
  return overlapped || !first_exit.runs_handlers;
}

// Returns true with the claim, or false when the process has ended without this thread.
bool claim_or_wait(const Exit& exit) {
  const bool may_be_in_the_way = local.thread == nullptr || exit.info.how == MONITOR_EXIT_SIGNAL;
  int64_t deadline = may_be_in_the_way ? sys::now() + patience_when_in_the_way : INT64_MAX;
  for (bool overlapped = false;; overlapped = true) {
    const uint32_t seen = changes;
    if (!claimed.exchange(true)) return true;
    if (exit.info.how == MONITOR_EXIT_SIGNAL) late_signal = exit.info.code;
    const Phase phase = process.phase;
    if (phase >= Phase::shootdown) finish_thread(MONITOR_THREAD_SHOT_DOWN);
    const int64_t now = sys::now();
    if (phase == Phase::ended) {
      if (!has_head_start_over(exit, overlapped)) return false;
      // An exec that fails hands the claim on, however long its callbacks take.
      if (first_exit.info.how != MONITOR_EXIT_EXEC && deadline - now > head_start) {
        deadline = now + head_start;
      }
    }
    if (now >= deadline) return false;
    sys::futex_wait(changes, seen, deadline - now < head_start ? deadline - now : head_start);
    follow_process();
  }
}

void run_exit_callbacks(int how) {
  const CallbackScope scope;
  debug("begin_process_exit ", how);
  enter(Phase::exit_begun);
  for (size_t i = clients.begun; i-- > 0;) tell(i, &monitor_client::begin_process_exit, how);
  enter(Phase::shootdown);
  if (process.threaded) shoot_down_threads();
  if (monitor_get_thread_num() > 0) finish_thread(MONITOR_THREAD_ENDED_PROCESS);
  debug("fini_process ", how);
  for (size_t i = clients.begun; i-- > 0;) {
    tell(i, &monitor_client::fini_process, how, clients.all[i].process_data);
  }
}

// Returns whether the callbacks were this thread's to run.
bool end(const Exit& exit) {
  const sys::SavedErrno saved;
  const Section section;
  forsake_callback();
  if (!claim_or_wait(exit)) return false;
  local.ends_process = true;
  first_exit = exit;
  run_exit_callbacks(exit.info.how);
  if (!exit.runs_handlers) close_library();
  enter(Phase::ended);
  return true;
}

// Without our delay, a signal that was sent before the exit began would have come first. A crash
// during the exit would not have happened at all, but an exec must not hide one.
bool yields_to_late_signal(const Exit& exit) {
  const int signal = late_signal;
  if (signal == 0 || exit.info.how == MONITOR_EXIT_SIGNAL) return false;
  const sys::SignalBits crashes = fault_signals | sys::signal_bits(SIGABRT, SIGPIPE);
  return exit.info.how == MONITOR_EXIT_EXEC || (sys::signal_bits(signal) & crashes) == 0;
}

// A handler of the program that exits in the middle of the callbacks would leave them unfinished.
class HandlersHeldBack {
 public:
  HandlersHeldBack() {
    if (held_ != 0) held_ &= ~sys::change_signal_mask(SIG_BLOCK, held_);
  }
  ~HandlersHeldBack() {
    if (held_ != 0) sys::change_signal_mask(SIG_UNBLOCK, held_);
  }
  HandlersHeldBack(const HandlersHeldBack&) = delete;
  HandlersHeldBack& operator=(const HandlersHeldBack&) = delete;

 private:
  sys::SignalBits held_ = handled_signals() & ~fault_signals & ~reserved_signals;
};

// Only main's own stack is known to be large; a signal may have come because it is full.
bool has_roomy_stack(const Exit& exit) {
  if (exit.info.how == MONITOR_EXIT_SIGNAL || process.threaded) return false;
  stack_t alternate{};
  sys::call(SYS_sigaltstack, nullptr, &alternate);
  return (alternate.ss_flags & SS_ONSTACK) == 0;
}

}  // namespace

bool end_process(const Exit& exit) {
  if ((local.ends_process && exit.runs_handlers) || !is_own_process()) return false;
  const HandlersHeldBack held_back;
  bool ran = false;
  const auto work = [&] {
    if (process.phase != Phase::fresh && !local.ends_process) ran = end(exit);
    // Before main nothing tells whether an exec will fail, and nothing would undo this.
    const bool may_return = exit.info.how == MONITOR_EXIT_EXEC && process.phase == Phase::fresh;
    if (!exit.runs_handlers && !may_return) close_library();
  };
  if (has_roomy_stack(exit)) {
    work();
  } else {
    on_own_stack(true, work);
  }
  if (ran && yields_to_late_signal(exit)) die_now(late_signal);
  return ran;
}

void resume_after_failed_exec() {
  const HandlersHeldBack held_back;
  on_own_stack(true, [] {
    const Section section;
    debug("exec failed: monitoring goes on");
    reopen_library();
    init_clients(nullptr);
    local.ends_process = false;
    enter(Phase::running);
    follow_process();
    revive_threads();
    claimed = false;
    wake_late_threads();
  });
}

void expect_exit_inside_libc() {
  const sys::SavedErrno saved;
  on_exit([](int status, void*) { end_process(Exit::with_handlers(status)); }, nullptr);
}

void before_exit_inside_libc(int status) {
  if (process.exit_handlers_spent) {
    end_process(Exit::with_handlers(status));
  } else {
    expect_exit_inside_libc();
  }
}

void forget_exit_of_parent() {
  late_signal = 0;
  claimed = process.phase >= Phase::exit_begun;
  if (!claimed) return;
  process.phase = Phase::ended;
  first_exit.runs_handlers = true;
  first_exit.info.how = MONITOR_EXIT_NORMAL;
}

LIFELINE_EXPORT int monitor_get_exit_info(monitor_exit_info* info) {
  if (process.phase < Phase::exit_begun || info == nullptr) return 1;
  *info = first_exit.info;
  return 0;
}

}  // namespace lifeline::core
