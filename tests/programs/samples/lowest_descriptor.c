/* Counts how often `dup` skips the lowest free number while other threads come and go. */
#include <pthread.h>
#include <stdio.h>
#include <unistd.h>

#include "work.h"

static _Atomic int finished;

static void* brief(void* unused) {
  spin_ms(1);
  return unused;
}

static void* churn(void* unused) {
  for (int i = 0; i < 100; ++i) {
    pthread_t thread;
    pthread_create(&thread, NULL, brief, NULL);
    pthread_join(thread, NULL);
  }
  finished = 1;
  return unused;
}

int main(void) {
  const int lowest = dup(1);
  close(lowest);
  pthread_t thread;
  pthread_create(&thread, NULL, churn, NULL);
  int skipped = 0;
  while (!finished) {
    const int next = dup(1);
    skipped += next != lowest;
    close(next);
  }
  pthread_join(thread, NULL);
  printf("%d\n", skipped);
  return 0;
}
