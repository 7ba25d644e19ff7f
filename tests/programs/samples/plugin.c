// Built twice, with different names for the same code.
#include "work.h"

DISTINCT static void NAME(long steps) { spin(steps); }

__attribute__((constructor)) static void on_load(void) { spin(10000); }

void run(long steps) {
  NAME(steps);
  KEEP_FRAME();
}
