#include "callbacks/trace/sources/samples/thread_clock.hpp"

#include <algorithm>
#include <atomic>

#include "libmonitor/sys/clock.hpp"
#include "libmonitor/sys/debugger.hpp"
#include "libmonitor/sys/signal_mask.hpp"

namespace lifeline::trace {
namespace {

// The kernel's ids for the calling thread's times as its ticks have counted them.
constexpr clockid_t ticked_total_clock = -4;
constexpr clockid_t ticked_user_clock = -3;

// Nothing sends it, programs hardly use it, and unlike a real-time signal it cannot pile up.
constinit int sample_signal = SIGSTKFLT;

constinit char timer_mark;

// Somewhat more CPU time than the threads that ended lately have used.
constinit std::atomic<uint64_t> usual_life_ns{UINT64_MAX};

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
  if (try_perf && PerfClock::is_allowed()) start_first_sample();
  // The set-up is no part of the profile.
  at_last_tick_ = TickTimes::read();
  cpu_at_start_ns_ = sys::now(CLOCK_THREAD_CPUTIME_ID);
  return timer_ >= 0 || perf_.running();
}

// A perf event costs more than a brief thread, so it is opened only for a sample that is likely
// due.
void ThreadClock::start_first_sample() {
  youth_ns_ = timer_ >= 0 ? std::min(usual_life_ns.load(), period_ns_) : period_ns_;
  stage_ = Stage::young;
  const uint64_t first_ns = period_ns_ - credit_ns_;
  if (first_ns > youth_ns_) return;
  perf_.start_once(owner_, sample_signal, out_of_step(first_ns));
  if (!perf_.running()) stage_ = Stage::timer_only;
}

void ThreadClock::start_perf_periods() {
  perf_.start_periods(owner_, sample_signal, out_of_step(period_ns_));
  stage_ = perf_.running() ? Stage::perf : Stage::timer_only;
}

uint64_t ThreadClock::weigh(const siginfo_t& signal) {
  if (signal.si_code == SI_TIMER) return weigh_tick();
  const bool is_due = signal.si_code != POLL_HUP || !perf_.has_missed_first_period();
  if (stage_ == Stage::young && youth_ns_ == period_ns_) start_perf_periods();
  return is_due ? out_of_step(period_ns_) : 0;
}

uint64_t ThreadClock::cpu_since_start_ns() const {
  return sys::now(CLOCK_THREAD_CPUTIME_ID) - cpu_at_start_ns_;
}

uint64_t ThreadClock::weigh_tick() {
  const TickTimes times = TickTimes::read();
  const int64_t total = times.total - at_last_tick_.total;
  const int64_t user = times.user - at_last_tick_.user;
  at_last_tick_ = times;
  const int64_t left_to_perf = follow_tick(total);
  credit_ns_ += user >= total - user ? total - left_to_perf : total;
  const uint64_t weight_ns = credit_ns_ - credit_ns_ % period_ns_;
  credit_ns_ -= weight_ns;
  return weight_ns;
}

int64_t ThreadClock::follow_tick(int64_t tick_ns) {
  if (stage_ == Stage::timer_only) return 0;
  if (stage_ == Stage::young) {
    // This is also the way on if the first sample's signal met a tick's, and the kernel dropped it.
    const auto since_youth =
        static_cast<int64_t>(cpu_since_start_ns() - youth_ns_) - longest_delivery_ns;
    if (since_youth < 0) return tick_ns;
    start_perf_periods();
    // The later the tick, the likelier that another thread has its perf event by this age. This
    // one's first sample stands for the time from half a period on.
    return std::min(since_youth, tick_ns) - static_cast<int64_t>(period_ns_ / 2);
  }
  const bool rested = stage_ == Stage::resting;
  if (switch_rate_.is_too_high(static_cast<double>(tick_ns) / period_ns_)) {
    perf_.stop();
    stage_ = Stage::resting;
  } else if (rested) {
    start_perf_periods();
  }
  return rested ? 0 : tick_ns;
}

uint64_t ThreadClock::stop() {
  // A copy of the process has neither clock, and may have put something else in their places.
  if (owner_ != sys::thread_id()) return 0;
  const uint64_t cpu_ns = cpu_since_start_ns();
  const uint64_t usual_ns = usual_life_ns;
  usual_life_ns =
      std::max(std::min(cpu_ns + cpu_ns / 2, period_ns_), std::min(usual_ns, period_ns_) / 8 * 7);
  perf_.stop();
  if (timer_ >= 0) sys::call(SYS_timer_delete, timer_);
  // A pending signal would outlive an exec, and kill the new program.
  const sys::SignalBits pending = sys::signal_bits(sample_signal);
  const timespec no_wait{};
  while (sys::call(SYS_rt_sigtimedwait, &pending, nullptr, &no_wait, sizeof pending) > 0) continue;
  return cpu_ns;
}

}  // namespace lifeline::trace
