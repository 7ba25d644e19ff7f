/* events THREADS: 10M events in all, as annotations or, if instrumented, as calls. */
#include <monitor/trace.h>
#include <pthread.h>
#include <stdlib.h>

static int thread_count;

#ifdef ANNOTATED
static void step(void) {
  MONITOR_TRACE_BEGIN("step");
  MONITOR_TRACE_END("step");
}
#else
/* Exported, since Extrae looks up the functions to trace by name. */
__attribute__((noinline)) void step(void) { __asm__ volatile(""); }
#endif

static void* work(void* unused) {
  for (int i = 5000000 / thread_count; i > 0; --i) step();
  return unused;
}

int main(int argc, char** argv) {
  thread_count = argc > 1 && atoi(argv[1]) == 2 ? 2 : 1;
  pthread_t other;
  if (thread_count == 2) pthread_create(&other, NULL, work, NULL);
  work(NULL);
  if (thread_count == 2) pthread_join(other, NULL);
}
