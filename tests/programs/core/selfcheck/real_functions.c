// The real_ functions cause no callback.
#include "../common.h"

#include <monitor.h>

static int callbacks, ended;

void* monitor_init_process(int* argc, char** argv, void* data) { return ++callbacks, data; }
void* monitor_pre_fork(void) { return ++callbacks, NULL; }
void monitor_fini_process(int how, void* data) { write(ended, "x", 1); }

// Returns the child's status and whether it had a fini_process.
static int after_real_fork(int way, int* finished) {
  int ends[2];
  char byte;
  pipe2(ends, O_CLOEXEC);
  const pid_t child = monitor_real_fork();
  if (child == 0) {
    ended = ends[1];
    EXPECT(callbacks == 1);
    if (way == 0) exit(1);
    if (way == 1) monitor_real_exit(2);
    if (way == 2) monitor_real_abort();
    monitor_real_execve("/bin/sh", (char*[]){"sh", "-c", "exit 3", NULL}, environ);
  }
  close(ends[1]);
  *finished = (int)read(ends[0], &byte, 1);
  return wait_status(child);
}

int main(void) {
  int finished = 0;
  ended = -1;
  EXPECT(after_real_fork(0, &finished) == 1 << 8 && finished);
  EXPECT(after_real_fork(1, &finished) == 2 << 8 && !finished);
  EXPECT(WTERMSIG(after_real_fork(2, &finished)) == SIGABRT && !finished);
  EXPECT(after_real_fork(3, &finished) == 3 << 8 && !finished);
  EXPECT(monitor_real_system("exit 4") == 4 << 8 && callbacks == 1);
  const sigset_t set = set_of(SIGUSR1);
  sigset_t before;
  EXPECT(monitor_real_sigprocmask(SIG_BLOCK, &set, NULL) == 0);
  EXPECT(monitor_real_pthread_sigmask(SIG_UNBLOCK, &set, &before) == 0);
  EXPECT(sigismember(&before, SIGUSR1));
  PRINT("ok\n");
}
