// Sets actions in every way and prints what can be read back and what then happens.
#include "common.h"

sighandler_t bsd_signal(int, sighandler_t);

// NOLINTBEGIN(bugprone-signal-handler): every signal here is raised by the thread that handles it
static void announce(int number) {
  sigset_t mask;
  sigprocmask(SIG_BLOCK, NULL, &mask);
  PRINT("handler %d, SIGUSR2 blocked: %d\n", number, sigismember(&mask, SIGUSR2));
}

static void inspect(int number, siginfo_t* info, void* context) {
  PRINT("value %d code %d\n", info->si_value.sival_int, info->si_code);
}

// NOLINTEND(bugprone-signal-handler)

static const char* name_of(sighandler_t handler) {
  if (handler == SIG_DFL) return "default";
  if (handler == SIG_IGN) return "ignored";
  if (handler == SIG_HOLD) return "held";
  return handler == SIG_ERR ? "error" : handler == announce ? "announce" : "other";
}

// Elsewhere libc needs no restorer, and hands the kernel whatever its stack held.
static int has_restorer(const struct sigaction* action) {
#ifdef __x86_64__
  return action->sa_restorer != NULL;
#else
  return 0;
#endif
}

static void show(const char* after, int number) {
  struct sigaction action;
  memset(&action, 0, sizeof action);
  const int result = sigaction(number, NULL, &action);
  // The kernel drops the flag that System V's signal sets.
  PRINT("%s %d: %d %s flags %x mask %lx restorer %d\n", after, number, result,
        name_of(action.sa_handler), action.sa_flags & ~SA_INTERRUPT, action.sa_mask.__val[0],
        has_restorer(&action));
}

static void try_setters(int number) {
  sighandler_t (*const setters[])(int, sighandler_t) = {signal,      bsd_signal,    ssignal,
                                                        sysv_signal, __sysv_signal, sigset};
  for (int i = 0; i < COUNT(setters); ++i) {
    PRINT("was %s\n", name_of(setters[i](number, announce)));
    show("setter", number);
    raise(number);
    show("delivery", number);
    PRINT("%s %s\n", name_of(setters[i](SIGKILL, announce)), name_of(setters[i](0, announce)));
  }
  PRINT("%s\n", name_of(sigset(number, SIG_HOLD)));
  raise(number);
  PRINT("%s\n", name_of(sigset(number, announce)));
  siginterrupt(number, 1);
  signal(number, announce);
  show("siginterrupt", number);
  sigignore(number);
  raise(number);
  show("sigignore", number);

  struct sigaction action = {.sa_handler = announce, .sa_mask = set_of(SIGUSR2)};
  sigaction(number, &action, NULL);
  raise(number);
  action = (struct sigaction){.sa_sigaction = inspect, .sa_flags = SA_SIGINFO};
  sigaction(number, &action, NULL);
  sigqueue(getpid(), number, (union sigval){.sival_int = 5});
}

int main(void) {
  for (int number = 0; number <= SIGRTMAX + 1; ++number) show("start", number);
  try_setters(SIGUSR1);
  try_setters(SIGPROF);
  try_setters(SIGRTMIN + 8);
  handle(SIGPROF, announce, SA_RESETHAND);
  raise(SIGPROF);
  raise(SIGPROF);
}
