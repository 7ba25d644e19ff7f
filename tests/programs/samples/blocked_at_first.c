/* Keeps every signal pending for its first 60 ms, as a long callback would. */
#include <signal.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "work.h"

DISTINCT void afterwards(void) { FOR_CPU_MS(500) spin(2000000); }

int main(void) {
  const uint64_t all = ~UINT64_C(0);
  syscall(SYS_rt_sigprocmask, SIG_BLOCK, &all, NULL, sizeof all);
  spin_ms(60);
  syscall(SYS_rt_sigprocmask, SIG_UNBLOCK, &all, NULL, sizeof all);
  afterwards();
  return 0;
}
