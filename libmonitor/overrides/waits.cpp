// The waits that a signal handler cuts short, and those that bring their own signal mask.
#include <aio.h>
#include <netdb.h>
#include <poll.h>
#include <semaphore.h>
#include <sys/epoll.h>
#include <sys/msg.h>
#include <sys/select.h>
#include <sys/sem.h>
#include <threads.h>
#include <unistd.h>

#include "libmonitor/lifecycle/signal_delivery.hpp"
#include "libmonitor/overrides/resume.hpp"
#include "libmonitor/overrides/shim.hpp"

// Fortified and internal names, and the three kinds of sigpause, which the headers hide or rename.
extern "C" {
int __poll(pollfd*, nfds_t, int);
int __poll_chk(pollfd*, nfds_t, int, size_t);
int __ppoll_chk(pollfd*, nfds_t, const timespec*, const sigset_t*, size_t);
int __select(int, fd_set*, fd_set*, fd_set*, timeval*);
int __nanosleep(const timespec*, timespec*);
int __sigsuspend(const sigset_t*);
int __sigpause(int, int);
int __xpg_sigpause(int);
}

LIFELINE_DECLARE_REAL(nanosleep)
LIFELINE_DECLARE_REAL(sigsuspend)
LIFELINE_DECLARE_REAL(sigtimedwait)
LIFELINE_DECLARE_REAL_AS(sigpause, int(int))

namespace lifeline::core {
namespace {

int sleeps(auto call, const timespec* time, timespec* left) {
  return resumes<sets_errno, Timeout<0>, Remainder<1>>(call, time, left);
}

// Whole seconds could not say how much is left.
unsigned sleeps_seconds(auto /*call*/, unsigned seconds) {
  timespec time{seconds, 0};
  return sleeps(MONITOR_REAL(nanosleep), &time, &time) == 0 ? 0 : time.tv_sec;
}

// Setting the wall clock does not change a relative sleep on it.
struct TimeoutOnClock : Timeout<2> {
  explicit TimeoutOnClock(auto& arguments)
      : Timeout<2>(arguments, steady(std::get<0>(arguments))) {}
  static clockid_t steady(clockid_t clock) {
    return clock == CLOCK_REALTIME ? CLOCK_MONOTONIC : clock;
  }
};

int sleeps_on_clock(auto call, clockid_t clock, int flags, const timespec* time, timespec* left) {
  if ((flags & TIMER_ABSTIME) != 0) return resumes<returns<EINTR>>(call, clock, flags, time, left);
  return resumes<returns<EINTR>, TimeoutOnClock, Remainder<3>>(call, clock, flags, time, left);
}

int suspends(auto call, const sigset_t* mask) { return resumes<sets_errno, Mask<0>>(call, mask); }

int pauses(auto /*call*/, int signal_or_mask, int is_signal) {
  sigset_t mask = sys::to_sigset(static_cast<unsigned>(signal_or_mask));
  if (is_signal != 0) {
    change_program_mask(SIG_BLOCK, nullptr, &mask);
    if (sigdelset(&mask, signal_or_mask) != 0) return -1;
  }
  return suspends(MONITOR_REAL(sigsuspend), &mask);
}

template <int is_signal>
int pauses_as(auto call, int signal_or_mask) {
  return pauses(call, signal_or_mask, is_signal);
}

// A signal of ours that the wait has taken counts as an interruption by us.
int take_programs_signal(const sigset_t* set, siginfo_t* info, const timespec* timeout) {
  siginfo_t taken;
  const int signal = MONITOR_REAL(sigtimedwait)(set, &taken, timeout);
  if (signal < 0) return signal;
  if (consume_awaited_signal(taken)) {
    ++local.own_signals;
    errno = EINTR;
    return -1;
  }
  if (info != nullptr) *info = taken;
  return signal;
}

int awaits_signal(auto /*call*/, const sigset_t* set, siginfo_t* info,
                  const timespec* timeout = nullptr) {
  if (set != nullptr) note_program_use(sys::bits_of(*set));
  return resumes<sets_errno, Timeout<2>>(take_programs_signal, set, info, timeout);
}

int awaits_signal_number(auto call, const sigset_t* set, int* signal) {
  for (;;) {
    const int taken = awaits_signal(call, set, nullptr);
    if (taken >= 0) {
      *signal = taken;
      return 0;
    }
    if (errno != EINTR) return errno;
  }
}

}  // namespace
}  // namespace lifeline::core

// Waits with an absolute deadline need no Timeout, nor does select, which counts its own down.
// clang-format off
LIFELINE_OVERRIDES(
  (sleep,           1, sleeps_seconds)
  (usleep,          1, resumes<sets_errno, Timeout<0>>)
  (clock_nanosleep, 4, sleeps_on_clock)
  (thrd_sleep,      2, resumes<returns<-1>, Timeout<0>, Remainder<1>>)
  (poll,            3, resumes<sets_errno, Timeout<2>>)
  (__poll_chk,      4, resumes<sets_errno, Timeout<2>>)
  (__ppoll_chk,     5, resumes<sets_errno, Timeout<2>, Mask<3>>)
  (select,          5, resumes<sets_errno>)
  (pselect,         6, resumes<sets_errno, Timeout<4>, Mask<5>>)
  (epoll_wait,      4, resumes<sets_errno, Timeout<3>>)
  (epoll_pwait,     5, resumes<sets_errno, Timeout<3>, Mask<4>>)
  (sem_timedwait,   2, resumes<sets_errno>)
  (semop,           3, resumes<sets_errno>)
  (semtimedop,      4, resumes<sets_errno, Timeout<3>>)
  (msgrcv,          5, resumes<sets_errno>)
  (msgsnd,          4, resumes<sets_errno>)
  (pause,           0, resumes<sets_errno>)
  (__sigpause,      2, pauses)
  (__xpg_sigpause,  1, pauses_as<1>)
  (sigwait,         2, awaits_signal_number)
  (sigwaitinfo,     2, awaits_signal)
  (aio_suspend,     3, resumes<sets_errno, Timeout<2>>)
  (aio_suspend64,   3, resumes<sets_errno, Timeout<2>>))
LIFELINE_SHIM(nanosleep,    2, sleeps)
LIFELINE_SHIM(ppoll,        4, resumes<sets_errno, Timeout<2>, Mask<3>>)
LIFELINE_SHIM(sigsuspend,   1, suspends)
LIFELINE_SHIM(sigpause,     1, pauses_as<0>)
LIFELINE_SHIM(sigtimedwait, 3, awaits_signal)
// In the archive, gai_suspend would draw the resolver into every static program.
LIFELINE_SHARED_OVERRIDES(
  (gai_suspend,     3, resumes<returns<EAI_INTR>, Timeout<2>>)
  (__nanosleep,     2, sleeps)
  (__poll,          3, resumes<sets_errno, Timeout<2>>)
  (__select,        5, resumes<sets_errno>)
  (__sigsuspend,    1, suspends))
#if __GLIBC_PREREQ(2, 30)
LIFELINE_OVERRIDES((sem_clockwait, 3, resumes<sets_errno>))
#endif
#if __GLIBC_PREREQ(2, 35)
LIFELINE_OVERRIDES((epoll_pwait2, 5, resumes<sets_errno, Timeout<3>, Mask<4>>))
#endif
// clang-format on
