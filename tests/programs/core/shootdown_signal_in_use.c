// shootdown_signal_in_use handler|signalfd: the program wants every real-time signal for itself,
// and must get none from the exit.
#include "common.h"

#include <sys/signalfd.h>

static int signal_file;

static void complain(int number) { PRINT("got signal %d\n", number); }

static void* read_signals(void* started) {
  struct signalfd_siginfo info;
  sem_post(started);
  for (;;) complain(read(signal_file, &info, sizeof info) > 0 ? (int)info.ssi_signo : -errno);
}

static void linger(void) { usleep(30000); }

int main(int argc, char** argv) {
  atexit(linger);
  if (is(argv[1], "handler")) {
    for (int number = SIGRTMIN; number <= SIGRTMAX; ++number) handle(number, complain, 0);
    spawn_and_await(pause_for_ever);
    return 0;
  }
  sigset_t all;
  sigfillset(&all);
  sigprocmask(SIG_BLOCK, &all, NULL);
  signal_file = signalfd(-1, &all, 0);
  spawn_and_await(read_signals);
}
