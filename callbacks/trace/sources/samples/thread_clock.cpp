#include "callbacks/trace/sources/samples/thread_clock.hpp"

#include <algorithm>
#include <atomic>
#include <utility>

#include "libmonitor/sys/clock.hpp"
#include "libmonitor/sys/debugger.hpp"
#include "libmonitor/sys/signal_mask.hpp"

namespace lifeline::trace {
namespace {

// The kernel's ids for the calling thread's times as its ticks have counted them.
constexpr clockid_t ticked_total_clock = -4;
constexpr clockid_t ticked_user_clock = -3;

// The least that the kernel gives a perf event.
constexpr uint64_t shortest_period_ns = 10'000;

// Nothing sends it, programs hardly use it, and unlike a real-time signal it cannot pile up.
constinit int sample_signal = SIGSTKFLT;

constinit char timer_mark;

// A program's rounds often take a round time, and would be found at the same place each time. This
// goes through all phases in some 75 samples.
uint64_t out_of_step(uint64_t period_ns) { return period_ns - period_ns * 131 / 10'000; }

// Steps of the golden ratio spread the threads' phases more evenly than chance would.
uint64_t next_phase(uint64_t period_ns) {
  constexpr uint64_t step = 0x9e3779b97f4a7c15;
  static constinit std::atomic<uint64_t> threads{0};
  const uint64_t fraction = (threads++ + sys::process_id()) * step;
  return static_cast<uint64_t>(static_cast<__uint128_t>(fraction) * period_ns >> 64);
}

// Returns its id, or -1.
int start_timer(pid_t thread) {
  sigevent event{};
  event.sigev_notify = SIGEV_THREAD_ID;
  event.sigev_signo = sample_signal;
  event.sigev_value.sival_ptr = &timer_mark;
  event._sigev_un._tid = thread;
  int timer = -1;
  if (sys::call(SYS_timer_create, CLOCK_THREAD_CPUTIME_ID, &event, &timer) != 0) return -1;
  const itimerspec every_tick{.it_interval = {0, 1000}, .it_value = {0, 1000}};
  sys::call(SYS_timer_settime, timer, 0, &every_tick, nullptr);
  return timer;
}

}  // namespace

ThreadClock::TickTimes ThreadClock::TickTimes::read() {
  return {sys::now(ticked_user_clock), sys::now(ticked_total_clock)};
}

int ThreadClock::choose_signal() {
  // gdb has no name for SIGSTKFLT, and so cannot even be told to pass it on.
  if (sys::has_debugger()) sample_signal = SIGVTALRM;
  return sample_signal;
}

bool ThreadClock::sent(const siginfo_t& signal) {
  if (signal.si_code == SI_TIMER) return signal.si_value.sival_ptr == &timer_mark;
  return signal.si_code == POLL_IN || signal.si_code == POLL_HUP;
}

bool ThreadClock::start(uint64_t period_ns, bool try_perf) {
  *this = {};
  owner_ = sys::thread_id();
  period_ns_ = period_ns;
  credit_ns_ = next_phase(period_ns);
  timer_ = start_timer(owner_);
  at_last_tick_ = TickTimes::read();
  cpu_at_start_ns_ = sys::now(CLOCK_THREAD_CPUTIME_ID);
  // This comes last, or the phases that pass during the set-up would pile up after it.
  const uint64_t first_ns = out_of_step(period_ns - credit_ns_);
  if (try_perf && first_ns < shortest_period_ns) {
    start_perf_periods();
  } else if (try_perf) {
    perf_.start(owner_, sample_signal, first_ns, true);
    awaits_first_ = perf_.running();
  }
  return timer_ >= 0 || perf_.running();
}

void ThreadClock::start_perf_periods() {
  awaits_first_ = false;
  perf_.start(owner_, sample_signal, out_of_step(period_ns_), false);
}

uint64_t ThreadClock::weigh(const siginfo_t& signal) {
  const bool is_tick = signal.si_code == SI_TIMER;
  // The kernel drops the perf event's only signal if a tick's is pending.
  if (awaits_first_ && (!is_tick || cpu_since_start_ns() > period_ns_)) start_perf_periods();
  return is_tick ? weigh_tick() : out_of_step(period_ns_);
}

uint64_t ThreadClock::cpu_since_start_ns() const {
  return sys::now(CLOCK_THREAD_CPUTIME_ID) - cpu_at_start_ns_;
}

uint64_t ThreadClock::weigh_tick() {
  const TickTimes times = TickTimes::read();
  const int64_t total = times.total - at_last_tick_.total;
  const int64_t user = times.user - at_last_tick_.user;
  at_last_tick_ = times;
  const bool left_to_perf = perf_.running() && user >= total - user;
  choose_user_clock(total);
  if (left_to_perf) return 0;
  credit_ns_ += total;
  const uint64_t weight_ns = credit_ns_ - credit_ns_ % period_ns_;
  credit_ns_ -= weight_ns;
  return weight_ns;
}

void ThreadClock::choose_user_clock(int64_t tick_ns) {
  if (awaits_first_ || !(perf_.running() || perf_rests_)) return;
  const bool rests = switch_rate_.is_too_high(static_cast<double>(tick_ns) / period_ns_);
  if (std::exchange(perf_rests_, rests) == rests) return;
  rests ? perf_.stop() : start_perf_periods();
}

uint64_t ThreadClock::stop() {
  // A copy of the process has neither clock, and may have put something else in their places.
  if (owner_ != sys::thread_id()) return 0;
  const uint64_t cpu_ns = cpu_since_start_ns();
  perf_.stop();
  if (timer_ >= 0) sys::call(SYS_timer_delete, timer_);
  // A pending signal would outlive an exec, and kill the new program.
  const sys::SignalBits pending = sys::signal_bits(sample_signal);
  const timespec no_wait{};
  while (sys::call(SYS_rt_sigtimedwait, &pending, nullptr, &no_wait, sizeof pending) > 0) continue;
  return cpu_ns;
}

}  // namespace lifeline::trace
