// Two threads touch 1,000 and 3,000 fresh pages, and then compute for 100 ms of CPU time each,
// while they block SIGPROF. Then main raises SIGPROF for a handler of its own.
#include <pthread.h>
#include <signal.h>
#include <stdint.h>
#include <stdio.h>
#include <sys/mman.h>
#include <time.h>
#include <unistd.h>

static volatile sig_atomic_t handled;

static void count(int signal) { handled += signal == SIGPROF; }

static void* work(void* pages) {
  sigset_t all;
  sigfillset(&all);
  pthread_sigmask(SIG_BLOCK, &all, NULL);

  const size_t size = (uintptr_t)pages * getpagesize();
  char* memory = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  madvise(memory, size, MADV_NOHUGEPAGE);
  for (size_t at = 0; at < size; at += getpagesize()) memory[at] = 1;

  struct timespec used = {0, 0};
  while (used.tv_sec == 0 && used.tv_nsec < 100000000) {
    for (volatile int i = 0; i < 100000; ++i) {
    }
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &used);
  }
  return NULL;
}

int main(void) {
  signal(SIGPROF, count);
  for (uintptr_t pages = 1000; pages <= 3000; pages += 2000) {
    pthread_t thread;
    pthread_create(&thread, NULL, work, (void*)pages);
    pthread_join(thread, NULL);
  }
  raise(SIGPROF);
  printf("handled %d\n", handled);
}
