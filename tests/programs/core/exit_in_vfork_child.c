// exit_in_vfork_child HOW: a vfork child uses up the exit handlers, and then the parent ends.
#include "common.h"

#include <err.h>

static void exit_handler(void) { PRINT("exit handler\n"); }

int main(int argc, char** argv) {
  atexit(exit_handler);
  const pid_t child = vfork();
  if (child == 0) exit(4);
  PRINT("%d\n", wait_status(child));
  if (is(argv[1], "errx")) errx(5, "the end");
  if (is(argv[1], "pthread_exit")) pthread_exit(NULL);
  return 6;
}
