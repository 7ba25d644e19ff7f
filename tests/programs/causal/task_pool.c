/* `task_pool WAITS`: hands tiny tasks to three workers until there have been that many waits on
 * condition variables. One lost wake-up and it hangs. */
#include <monitor/trace.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>

enum { workers = 3 };

static pthread_mutex_t mutex = PTHREAD_MUTEX_INITIALIZER;
static pthread_cond_t has_task = PTHREAD_COND_INITIALIZER, all_done = PTHREAD_COND_INITIALIZER;
static long queued, submitted, finished, waits, closed;

static __attribute__((noinline)) void task(void) {
  for (volatile int turn = 0; turn < 200; ++turn) continue;
}

static void await(pthread_cond_t* condition) {
  ++waits;
  pthread_cond_wait(condition, &mutex);
}

static void* work(void* unused) {
  pthread_mutex_lock(&mutex);
  while (!closed) {
    if (queued == 0) {
      await(&has_task);
      continue;
    }
    --queued;
    pthread_mutex_unlock(&mutex);
    task();
    MONITOR_PROGRESS("task");
    pthread_mutex_lock(&mutex);
    if (++finished == submitted) pthread_cond_signal(&all_done);
  }
  pthread_mutex_unlock(&mutex);
  return unused;
}

int main(int argc, char** argv) {
  const long wanted = argc > 1 ? strtol(argv[1], NULL, 10) : 0;
  pthread_t threads[workers];
  for (int i = 0; i < workers; ++i) pthread_create(&threads[i], NULL, work, NULL);
  pthread_mutex_lock(&mutex);
  while (waits < wanted) {
    for (int i = 0; i < workers; ++i, ++queued, ++submitted) pthread_cond_signal(&has_task);
    while (finished < submitted) await(&all_done);
  }
  closed = 1;
  pthread_cond_broadcast(&has_task);
  pthread_mutex_unlock(&mutex);
  for (int i = 0; i < workers; ++i) pthread_join(threads[i], NULL);
  puts(finished == submitted ? "all done" : "tasks lost");
  return 0;
}
