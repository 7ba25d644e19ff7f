// daemon forks and ends the parent from inside libc.
#include "common.h"

int main(void) {
  const int output = dup(1);
  EXPECT(daemon(0, 0) == 0);
  char folder[8] = "";
  char input = 0;
  dprintf(output, "%s %d %d\n", getcwd(folder, sizeof folder), getsid(0) == getpid(),
          (int)read(0, &input, 1));
  PRINT("this goes nowhere\n");
}
