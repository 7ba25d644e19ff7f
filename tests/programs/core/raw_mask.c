// raw_mask all|shootdown: a thread blocks signals with a system call of its own, and then exit.
#include "common.h"

static unsigned long mask;

static void* block_and_pause(void* started) {
  syscall(SYS_rt_sigprocmask, SIG_BLOCK, &mask, NULL, sizeof mask);
  return pause_for_ever(started);
}

int main(int argc, char** argv) {
  mask = is(argv[1], "all") ? ~0UL : 1UL << (SIGRTMIN + 8 - 1);
  spawn_and_await(block_and_pause);
}
