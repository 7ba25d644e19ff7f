/* A child, made as the argument says, records while its parent does. */
#include <dlfcn.h>
#include <signal.h>
#include <sys/syscall.h>

#include "support.h"

static void shared(long count) { REGIONS("shared", count) }

static pid_t fork_by(const char* how) {
  if (strcmp(how, "clone") == 0) return (pid_t)syscall(SYS_clone, SIGCHLD, 0, 0, 0, 0);
  pid_t (*const function)(void) = (pid_t(*)(void))dlsym(RTLD_DEFAULT, how);
  return function != NULL ? function() : fork();
}

int main(int argc, char** argv) {
  CHECK(argc == 2);
  shared(10);
  const pid_t child = fork_by(argv[1]);
  shared(child == 0 ? 30000 : 20000);
  if (child == 0) _exit(0);
  await_success(child);
}
