// One start routine, started from main and from another thread.
#include <pthread.h>

#include "work.h"

DISTINCT void* worker(void* unused) {
  spin_ms(60);
  return unused;
}

INLINED void run_thread(void* (*routine)(void*)) {
  pthread_t thread;
  if (pthread_create(&thread, NULL, routine, NULL) == 0) pthread_join(thread, NULL);
}

DISTINCT void* manager(void* unused) {
  run_thread(worker);
  return unused;
}

DISTINCT void directly(void) { run_thread(worker); }
DISTINCT void through_manager(void) { run_thread(manager); }

int main(void) {
  directly();
  through_manager();
}
