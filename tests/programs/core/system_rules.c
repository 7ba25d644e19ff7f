// What POSIX asks of system: a shell is there, the keyboard's signals are the command's alone, and
// a cancelled wait kills the command.
#include "common.h"

#include <sys/stat.h>

static void* wait_for_command(void* argument) {
  system("echo > started; exec sleep 100");
  return NULL;
}

int main(void) {
  PRINT("%d\n", system(NULL) != 0);
  PRINT("%d\n", system("kill -INT $PPID; kill -QUIT $PPID; exit 2"));
  PRINT("%d\n", system("kill -TERM $$"));
  signal(SIGINT, do_nothing);
  PRINT("%d\n", WTERMSIG(system("kill -INT $$")));

  mkfifo("started", 0600);
  const pthread_t waiter = spawn_thread(wait_for_command, NULL);
  char line = 0;
  read(open("started", O_RDONLY), &line, 1);
  pthread_cancel(waiter);
  pthread_join(waiter, NULL);
  PRINT("%d %d\n", wait(NULL), signal(SIGINT, SIG_DFL) == do_nothing);
}
