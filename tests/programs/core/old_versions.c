// Calls what only programs built long ago can reach.
#include "common.h"

#include <spawn.h>

struct vector {
  sighandler_t handler;
  int mask, flags;
};

int old_sigvec(int, const struct vector*, struct vector*);
__typeof__(posix_spawn) old_posix_spawn;
__asm__(".symver old_sigvec, sigvec@GLIBC_2.2.5");
__asm__(".symver old_posix_spawn, posix_spawn@GLIBC_2.2.5");

static void announce(int number) { PRINT("handler %d\n", number); }

int main(void) {
  const int script = open("script", O_CREAT | O_WRONLY, 0700);
  dprintf(script, "exit 3\n");
  close(script);
  char* arguments[] = {"script", NULL};
  pid_t child = 0;
  PRINT("new: %d\n", posix_spawn(&child, "./script", NULL, NULL, arguments, environ));
  PRINT("old: %d\n", old_posix_spawn(&child, "./script", NULL, NULL, arguments, environ));
  PRINT("%d\n", wait_status(child));

  for (int flags = 0; flags < 4; ++flags) {
    struct vector vector = {announce, 1, flags};
    old_sigvec(SIGPROF, &vector, NULL);
    old_sigvec(SIGPROF, NULL, &vector);
    PRINT("%d %d %d\n", vector.handler == announce, vector.mask, vector.flags);
    raise(SIGPROF);
  }
}
