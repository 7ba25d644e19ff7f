// Blocks signals in every way, and prints the masks that it, its threads and its children see.
#include "common.h"

#include <spawn.h>

static void announce(int number) { PRINT("handler %d\n", number); }

static void* show(void* where) {
  sigset_t mask, pending;
  pthread_sigmask(SIG_BLOCK, NULL, &mask);
  sigpending(&pending);
  PRINT("%s: %lx, pending %d\n", (char*)where, mask.__val[0], sigismember(&pending, SIGUSR1));
  return NULL;
}

static void hold_and_release(int number) {
  const sigset_t set = set_of(number);
  handle(number, announce, 0);
  sighold(number);
  raise(number);
  PRINT("held\n");
  sigrelse(number);
  sigprocmask(SIG_BLOCK, &set, NULL);
  kill(getpid(), number);
  siginfo_t info;
  const int taken = sigwaitinfo(&set, &info);
  PRINT("took %d from itself: %d\n", taken, info.si_pid == getpid());
  raise(number);
  sigset_t none;
  sigemptyset(&none);
  PRINT("%d\n", sigsuspend(&none));
  show("after sigsuspend");
  sigprocmask(SIG_UNBLOCK, &set, NULL);
}

int main(int argc, char** argv) {
  if (argc > 1) {
    show(argv[1]);
    PRINT("ignored: %d\n", signal(SIGPROF, SIG_DFL) == SIG_IGN);
    return 0;
  }
  hold_and_release(SIGUSR1);
  hold_and_release(SIGPROF);
  PRINT("%x\n", sigblock(1 << (SIGPROF - 1) | 1 << (SIGHUP - 1)));
  PRINT("%x\n", sigsetmask(0));
  sigset_t all;
  sigfillset(&all);
  PRINT("%d\n", pthread_sigmask(99, &all, NULL));
#if __GLIBC_PREREQ(2, 32)
  pthread_attr_t attributes;
  pthread_t thread;
  pthread_attr_init(&attributes);
  pthread_attr_setsigmask_np(&attributes, &all);
  pthread_create(&thread, &attributes, show, "thread with a mask of its own");
  pthread_join(thread, NULL);
#endif
  sigprocmask(SIG_SETMASK, &all, NULL);
  signal(SIGPROF, SIG_IGN);
  run_thread(show, "thread");
  pid_t child = fork();
  if (child == 0) _exit(show("fork") != NULL);
  wait_status(child);
  posix_spawn(&child, argv[0], NULL, NULL, (char*[]){argv[0], "spawn", NULL}, environ);
  wait_status(child);
  execl(argv[0], argv[0], "exec", NULL);
}
