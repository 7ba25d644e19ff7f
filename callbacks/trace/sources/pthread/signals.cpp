// Signals as a way for the threads of one process to wake each other. Only the hooks hear of them.
#include <unistd.h>

#include <csignal>

#include "callbacks/trace/sources/pthread/table.hpp"
#include "libmonitor/sys/saved_errno.hpp"

namespace lifeline::trace::pthread {
namespace {

// The signal's handler may run on this thread, and never return.
void before_sending(pthread_t, int signal) {
  if (signal != 0) announce_wake();
}

void before_sending(pid_t process, int signal) {
  if (blocking_hooks != nullptr && process == getpid()) before_sending(pthread_t{}, signal);
}

bool any_pending(const sigset_t* awaited) {
  sigset_t pending;
  sigpending(&pending);
  sigandset(&pending, &pending, awaited);
  for (int signal = 1; signal < NSIG; ++signal) {
    if (sigismember(&pending, signal) == 1) return true;
  }
  return false;
}

bool sent_by_a_thread(const siginfo_t& info) {
  const bool sent = info.si_code == SI_USER || info.si_code == SI_TKILL || info.si_code == SI_QUEUE;
  return sent && info.si_pid == getpid();
}

template <class... Timeout>
int await(int (*real)(const sigset_t*, siginfo_t*, Timeout...), const sigset_t* set,
          siginfo_t* info, Timeout... timeout) {
  if (!begin_blocking(nullptr)) return real(set, info, timeout...);
  Wait wait(true);
  siginfo_t own_info;
  if (info == nullptr) info = &own_info;
  const bool blocks = set != nullptr && !any_pending(set);
  const int signal = real(set, info, timeout...);
  wait.end(blocks && signal > 0 && sent_by_a_thread(*info));
  return signal;
}

}  // namespace
}  // namespace lifeline::trace::pthread

using namespace lifeline::trace::pthread;

#define LIFELINE_SENDER_BODY(id, signal, ...)                 \
  {                                                           \
    before_sending(a0, signal);                               \
    return MONITOR_REAL(id)(LIFELINE_ARGUMENTS(__VA_ARGS__)); \
  }
#define LIFELINE_SENDER(name, signal, ...)                         \
  MONITOR_INTERPOSE(int, name, (LIFELINE_PARAMETERS(__VA_ARGS__))) \
  LIFELINE_SENDER_BODY(name, signal, __VA_ARGS__)

LIFELINE_SENDER(kill, a1, pid_t, int)
LIFELINE_SENDER(tgkill, a2, pid_t, pid_t, int)
LIFELINE_SENDER(sigqueue, a1, pid_t, int, sigval)
LIFELINE_SENDER(pthread_sigqueue, a1, pthread_t, int, sigval)

// Since glibc 2.34 there are two, and only the old one fails for a thread that has ended.
#if __GLIBC_PREREQ(2, 34) && !defined(MONITOR_STATIC)
#ifdef __x86_64__
#define LIFELINE_FIRST_GLIBC "GLIBC_2.2.5"
#else
#define LIFELINE_FIRST_GLIBC "GLIBC_2.17"
#endif
#define LIFELINE_PTHREAD_KILL(id, at, version)                                          \
  MONITOR_INTERPOSE_VERSION(int, pthread_kill, (pthread_t a0, int a1), id, at, version) \
  LIFELINE_SENDER_BODY(id, a1, pthread_t, int)
LIFELINE_PTHREAD_KILL(pthread_kill_old, "@", LIFELINE_FIRST_GLIBC)
LIFELINE_PTHREAD_KILL(pthread_kill_new, "@@", "GLIBC_2.34")
#else
LIFELINE_SENDER(pthread_kill, a1, pthread_t, int)
#endif

MONITOR_INTERPOSE(int, sigwaitinfo, (const sigset_t* set, siginfo_t* info)) {
  return await(MONITOR_REAL(sigwaitinfo), set, info);
}

MONITOR_INTERPOSE(int, sigtimedwait, (const sigset_t* set, siginfo_t* info, Deadline timeout)) {
  return await(MONITOR_REAL(sigtimedwait), set, info, timeout);
}

// The real one does not say who sent the signal.
MONITOR_INTERPOSE(int, sigwait, (const sigset_t* set, int* signal)) {
  if (lifeline::trace::blocking_hooks == nullptr) return MONITOR_REAL(sigwait)(set, signal);
  const lifeline::sys::SavedErrno saved;
  int result = 0;
  do {
    result = await(MONITOR_REAL(sigwaitinfo), set, nullptr);
  } while (result < 0 && errno == EINTR);
  if (result < 0) return errno;
  *signal = result;
  return 0;
}
