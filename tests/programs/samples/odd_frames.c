// Work below each kind of frame that takes more than an offset from the stack pointer to unwind.
#include <alloca.h>
#include <signal.h>
#include <stdlib.h>

#include "work.h"

DISTINCT void leaf(volatile char* memory) {
  spin_ms(60);
  *memory = 0;
}

DISTINCT void variable_size(size_t size) {
  leaf(alloca(size));
  KEEP_FRAME();
}

DISTINCT void realigned(size_t size) {
  _Alignas(256) char aligned[256];
  *(volatile char*)alloca(size) = 0;
  leaf(aligned);
  KEEP_FRAME();
}

DISTINCT void handler(int number) {
  char byte = (char)number;
  leaf(&byte);
}

DISTINCT void interrupted(int flags) {
  sigaction(SIGUSR1, &(struct sigaction){.sa_handler = handler, .sa_flags = flags}, NULL);
  raise(SIGUSR1);
  KEEP_FRAME();
}

DISTINCT int compare(const void* a, const void* b) {
  char byte;
  leaf(&byte);
  return a < b;
}

DISTINCT void called_back(void) {
  int items[2] = {0};
  qsort(items, 2, sizeof *items, compare);
}

// Much of this time is in the procedure linkage table, and in prologues and epilogues.
DISTINCT void through_stubs(void) {
  unsigned seed = 0;
  FOR_CPU_MS(60) for (int i = 0; i < 10000; ++i) rand_r(&seed);
}

int main(int argc, char** argv) {
  (void)argv;
  variable_size(100 * argc);
  realigned(100 * argc);
  interrupted(0);
  called_back();
  through_stubs();
}
