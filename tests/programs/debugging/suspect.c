/* suspect [FAULT]: threads that lock, compute and end, a fork, and a thread that is still alive at
 * the exit. Correct, unless FAULT is overflow, leak, race or crash. */
#include <monitor/trace.h>
#include <pthread.h>
#include <semaphore.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

static const char* fault = "";
static pthread_mutex_t mutex = PTHREAD_MUTEX_INITIALIZER;
static pthread_barrier_t all_started;
static sem_t resting;
static int steps;
static volatile int unguarded;

static int wants(const char* name) { return strcmp(fault, name) == 0; }

static void compute(void) {
  struct timespec used;
  do {
    for (volatile int i = 0; i < 20000; ++i) continue;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &used);
  } while (used.tv_sec == 0 && used.tv_nsec < 40000000);
}

static void* work(void* result) {
  for (int i = 0; i < 100; ++i) {
    MONITOR_TRACE_SCOPE("step");
    pthread_mutex_lock(&mutex);
    ++steps;
    pthread_mutex_unlock(&mutex);
  }
  pthread_barrier_wait(&all_started);
  if (wants("race")) unguarded = 1;
  compute();
  if (wants("race")) unguarded = 2;
  return result;
}

static void* rest(void* result) {
  sem_post(&resting);
  while (sleep(1000) == 0) continue;
  return result;
}

static void commit_fault(void) {
  for (int i = 0; i < 10; ++i) {
    char* volatile block = malloc(4);
    if (wants("overflow")) block[4] = 1;
    if (!wants("leak")) free(block);
  }
  int* volatile nowhere = NULL;
  if (wants("crash")) *nowhere = 1;  // NOLINT(clang-analyzer-core.NullDereference)
}

int main(int argc, char** argv) {
  if (argc > 1) fault = argv[1];
  pthread_t threads[3];
  pthread_barrier_init(&all_started, NULL, 2);
  for (int i = 0; i < 2; ++i) pthread_create(&threads[i], NULL, work, NULL);
  for (int i = 0; i < 2; ++i) pthread_join(threads[i], NULL);
  if (fork() == 0) _exit(0);
  wait(NULL);

  sem_init(&resting, 0, 0);
  pthread_create(&threads[2], NULL, rest, NULL);
  pthread_detach(threads[2]);
  sem_wait(&resting);
  commit_fault();
  printf("%d steps\n", steps);
}
