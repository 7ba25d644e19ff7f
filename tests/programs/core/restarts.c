// A read is restarted or interrupted as the program's SA_RESTART says, whoever else wants the
// signal.
#include "common.h"

static int ends[2];
static pthread_t reader;
static volatile sig_atomic_t handled, finished;

static void count(int number) { ++handled; }

static void* pester(void* number) {
  const int restarts = (long)number < 0;
  while (!finished && (!restarts || handled < 5)) {
    pthread_kill(reader, abs((int)(long)number));
    usleep(1000);
  }
  if (restarts) write(ends[1], "x", 1);
  return NULL;
}

static void try_read(long number, int flags) {
  char byte;
  handled = finished = 0;
  handle((int)number, count, flags);
  const pthread_t other = spawn_thread(pester, (void*)(flags ? -number : number));
  errno = 0;
  const long result = read(ends[0], &byte, 1);
  PRINT("%ld %d\n", result, errno);
  finished = 1;
  pthread_join(other, NULL);
}

int main(void) {
  pipe(ends);
  reader = pthread_self();
  try_read(SIGUSR1, 0);
  try_read(SIGUSR1, SA_RESTART);
  try_read(SIGPROF, 0);
  try_read(SIGPROF, SA_RESTART);
}
