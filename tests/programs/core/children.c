// children WAY: starts one child in that way, from a threaded parent, and prints how it ended.
#include "common.h"

#include <pty.h>
#include <sched.h>
#include <spawn.h>
#if __GLIBC_PREREQ(2, 39)
#include <sys/pidfd.h>
#endif

static volatile int shared;
static char stack[1 << 16] __attribute__((aligned(16)));

static int cloned(void* argument) {
  shared = 1;
  return 21;
}

static pid_t with_vfork(void) {
  const pid_t child = vfork();
  if (child != 0) return child;
  // None of this may reach the parent's actions or mask.
  const sigset_t profile = set_of(SIGPROF);
  handle(SIGUSR1, SIG_IGN, 0);
  sigprocmask(SIG_BLOCK, &profile, NULL);
  shared = 1;
  _exit(21);
}

static pid_t start_child(const char* way) {
  char* shell[] = {"sh", "-c", "exit 21", NULL};
  pid_t child = -1;
  int terminal = -1;
  if (is(way, "fork")) child = fork();
#if __GLIBC_PREREQ(2, 34)
  if (is(way, "_Fork")) child = _Fork();
#else
  if (is(way, "_Fork")) child = fork();
#endif
  if (is(way, "forkpty")) child = forkpty(&terminal, NULL, NULL, NULL);
  if (is(way, "raw")) child = (pid_t)syscall(SYS_clone, SIGCHLD, 0, 0, 0, 0);
  if (child == 0) _exit(errno == 0 || is(way, "forkpty") ? 21 : 1);
  if (is(way, "vfork")) child = with_vfork();
  if (is(way, "clone")) child = clone(cloned, stack + sizeof stack, SIGCHLD, NULL);
  if (is(way, "clone_vm"))
    child = clone(cloned, stack + sizeof stack, CLONE_VM | CLONE_VFORK, NULL);
  if (is(way, "posix_spawn")) posix_spawn(&child, "/bin/sh", NULL, NULL, shell, environ);
  if (is(way, "posix_spawnp")) posix_spawnp(&child, "sh", NULL, NULL, shell, environ);
#if __GLIBC_PREREQ(2, 39)
  int descriptor = -1;
  if (is(way, "pidfd_spawn")) pidfd_spawn(&descriptor, "/bin/sh", NULL, NULL, shell, environ);
  if (is(way, "pidfd_spawnp")) pidfd_spawnp(&descriptor, "sh", NULL, NULL, shell, environ);
  if (descriptor >= 0) child = pidfd_getpid(descriptor);
#endif
  return child;
}

int main(int argc, char** argv) {
  const char* way = argv[1];
  spawn_and_await(pause_for_ever);
  errno = 0;
  int status = 0;
  if (is(way, "system")) {
    status = system("echo $$ > pid; exit 21");
  } else if (is(way, "popen")) {
    status = pclose(popen("echo $$ > pid; exit 21", "r"));
  } else {
    const pid_t child = start_child(way);
    dprintf(open("pid", O_CREAT | O_WRONLY, 0600), "%d\n", child);
    status = wait_status(child);
  }
  char pid[32] = "";
  read(open("pid", O_RDONLY), pid, sizeof pid - 1);
  log_event("started", atol(pid));
  sigset_t mask;
  sigprocmask(SIG_BLOCK, NULL, &mask);
  PRINT("%d %d %d %d\n", status, shared, signal(SIGUSR1, SIG_DFL) == SIG_DFL, sigisemptyset(&mask));
}
