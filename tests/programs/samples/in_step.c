/* Rounds of exactly a millisecond by the wall clock, half in each function. */
#include "work.h"

INLINED void while_in_half(int half) {
  while (read_clock(CLOCK_MONOTONIC) / 500000 % 2 == half) spin(100);
}

DISTINCT void even(void) { while_in_half(0); }
DISTINCT void odd(void) { while_in_half(1); }

int main(void) {
  while (cpu_ns() < 400000000) {
    even();
    odd();
  }
  return 0;
}
