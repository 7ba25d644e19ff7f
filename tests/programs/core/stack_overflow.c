// stack_overflow handler|default: the stack overflows, and only a small alternate one is left.
#include "common.h"

#include <sys/mman.h>

static void leave(int number) {
  write(1, "caught\n", 7);
  _exit(12);
}

static int descend(const volatile char* above) {
  volatile char frame[512] = {*above};
  return frame[0] == 1 ? 0 : descend(frame) + frame[1];
}

int main(int argc, char** argv) {
  // Room for one signal frame and little more, above a page that faults.
  const size_t size = sysconf(_SC_MINSIGSTKSZ) + 4096;
  const size_t guard = sysconf(_SC_PAGESIZE);
  char* memory =
      mmap(NULL, guard + size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  mprotect(memory, guard, PROT_NONE);
  sigaltstack(&(stack_t){.ss_sp = memory + guard, .ss_size = size}, NULL);
  if (is(argv[1], "handler")) handle(SIGSEGV, leave, SA_ONSTACK);
  spawn_and_await(pause_for_ever);
  return descend("");
}
