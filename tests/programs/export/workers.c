// Three threads and a forked child that each do 100 annotated steps.
#include <monitor/trace.h>
#include <pthread.h>
#include <sys/wait.h>
#include <unistd.h>

static void* work(void* unused) {
  for (int i = 0; i < 100; ++i) {
    MONITOR_TRACE_BEGIN("step");
    MONITOR_TRACE_VALUE("index", i);
    MONITOR_TRACE_END("step");
  }
  return unused;
}

int main(void) {
  pthread_t threads[3];
  if (fork() == 0) return work(NULL) != NULL;
  for (int i = 0; i < 3; ++i) pthread_create(&threads[i], NULL, work, NULL);
  for (int i = 0; i < 3; ++i) pthread_join(threads[i], NULL);
  return wait(NULL) < 0;
}
