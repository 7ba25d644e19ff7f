// Uses SIGPROF, a CPU timer and the sampler's own signal, and counts those that it did not ask for.
#include <signal.h>
#include <sys/time.h>

#include "work.h"

static volatile sig_atomic_t profiling, timed, raised, foreign;

static void on_signal(int number, siginfo_t* info, void* context) {
  (void)context;
  if (number == SIGPROF && info->si_code == SI_KERNEL) {
    ++profiling;
  } else if (info->si_code == SI_TIMER && info->si_value.sival_int == 42) {
    ++timed;
  } else if (info->si_code == SI_TKILL) {
    ++raised;
  } else {
    ++foreign;
  }
}

int main(void) {
  const struct sigaction action = {.sa_sigaction = on_signal, .sa_flags = SA_SIGINFO};
  sigaction(SIGPROF, &action, NULL);
  sigaction(SIGSTKFLT, &action, NULL);
  struct itimerval inherited;
  setitimer(ITIMER_PROF, &(struct itimerval){{0, 10000}, {0, 10000}}, &inherited);
  struct sigevent event = {
      .sigev_notify = SIGEV_SIGNAL, .sigev_signo = SIGSTKFLT, .sigev_value.sival_int = 42};
  timer_t timer;
  timer_create(CLOCK_PROCESS_CPUTIME_ID, &event, &timer);
  timer_settime(timer, 0, &(struct itimerspec){.it_value = {0, 20000000}}, NULL);
  while (profiling < 10 || timed == 0) spin(100000);
  raise(SIGSTKFLT);
  printf("%ld %d %d %d\n", (long)inherited.it_value.tv_usec, timed, raised, foreign);
}
