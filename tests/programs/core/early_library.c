// A library whose constructor runs a thread. It also has variables named like functions of libc.
#include "common.h"

int error = 1;
int err = 2;

int library_answer(void) { return ++error * 10 + ++err; }

__attribute__((constructor)) static void early(void) {
  PRINT("%s\n", (char*)run_thread(idle, "thread in a constructor"));
}
