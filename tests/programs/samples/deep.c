// deep DEPTH: works at the bottom of a recursion.
#include <stdlib.h>

#include "work.h"

DISTINCT void descend(int depth) {
  volatile char frame[1024];
  frame[0] = 0;
  if (depth > 1) {
    descend(depth - 1);
  } else {
    spin(50000000);
  }
  frame[1] = frame[0];
}

int main(int argc, char** argv) { descend(argc > 1 ? atoi(argv[1]) : 1); }
