/* Rounds of exactly a millisecond of CPU time, half in each function. */
#include "work.h"

INLINED void while_in_half(int half) {
  while (cpu_ns() / 500000 % 2 == half) spin(20000);
}

DISTINCT void even(void) { while_in_half(0); }
DISTINCT void odd(void) { while_in_half(1); }

int main(void) {
  while (cpu_ns() < 600000000) {
    even();
    odd();
  }
  return 0;
}
