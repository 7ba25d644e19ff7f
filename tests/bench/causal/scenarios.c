/* Three two-thread programs, each with code on its critical path and code off it.
 *
 *   scenarios NAME UNIT ROUNDS        runs one; UNIT is its pieces' length in loop turns
 *   scenarios NAME UNIT ROUNDS real   really shortens on_path by 10, 20 and 30%, and prints
 *                                     "PERCENT GAIN" */
#include <monitor/trace.h>
#include <pthread.h>
#include <sched.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

static long unit, rounds, on_path_percent;

static inline __attribute__((always_inline)) void work(long turns) {
  unsigned long value = 1;
  for (long i = 0; i < turns; ++i) {
    value = value * value + 1;
    __asm__ volatile("" : "+r"(value));
  }
}

static __attribute__((noinline)) void on_path(long tenths) {
  work(unit * tenths * (100 - on_path_percent) / 1000);
}
static __attribute__((noinline)) void off_path(long tenths) { work(unit * tenths / 10); }

static double now(void) {
  struct timespec time;
  clock_gettime(CLOCK_MONOTONIC, &time);
  return (double)time.tv_sec + (double)time.tv_nsec / 1e9;
}

static pthread_barrier_t barrier;
static pthread_mutex_t mutex = PTHREAD_MUTEX_INITIALIZER;
static pthread_cond_t not_empty = PTHREAD_COND_INITIALIZER;
static long queued;
static double begin_times, end_times;

/* The lighter thread becomes the critical one at 25%. */
static void* meet(void* first) {
  for (long i = 0; i < rounds; ++i) {
    first ? on_path(20) : off_path(15);
    pthread_barrier_wait(&barrier);
    if (first) MONITOR_PROGRESS("round");
  }
  return NULL;
}

/* The lock is always wanted, and only part of its section is shortened. */
static void* contend(void* first) {
  (void)first;
  for (long i = 0; i < rounds / 2; ++i) {
    off_path(8);
    pthread_mutex_lock(&mutex);
    on_path(15);
    work(unit / 2);
    pthread_mutex_unlock(&mutex);
    MONITOR_PROGRESS("update");
  }
  return NULL;
}

/* Requests come in pairs, so the second also waits for the first. */
static void* serve(void* first) {
  for (long i = 0; i < rounds; ++i) {
    if (first) {
      if (i % 2 == 0) off_path(40);
      MONITOR_LATENCY_BEGIN("request");
      begin_times += now();
      pthread_mutex_lock(&mutex);
      ++queued;
      pthread_mutex_unlock(&mutex);
      pthread_cond_signal(&not_empty);
    } else {
      pthread_mutex_lock(&mutex);
      while (queued == 0) pthread_cond_wait(&not_empty, &mutex);
      --queued;
      pthread_mutex_unlock(&mutex);
      work(unit * 3 / 10);
      on_path(7);
      end_times += now();
      MONITOR_LATENCY_END("request");
    }
  }
  return NULL;
}

/* Left to itself, the kernel often wakes one thread on the other's processor. */
static cpu_set_t processor(int index) {
  static cpu_set_t allowed;
  if (CPU_COUNT(&allowed) == 0) sched_getaffinity(0, sizeof allowed, &allowed);
  index %= CPU_COUNT(&allowed);
  int number = 0;
  while (!CPU_ISSET(number, &allowed) || index-- > 0) ++number;
  cpu_set_t one;
  CPU_ZERO(&one);
  CPU_SET(number, &one);
  return one;
}

/* Returns the time, or for the queue the requests' latencies in all. */
static double run(void* (*body)(void*)) {
  const double begin = now();
  begin_times = end_times = 0;
  pthread_t other;
  const cpu_set_t own = processor(0), others = processor(1);
  pthread_attr_t attributes;
  pthread_attr_init(&attributes);
  pthread_attr_setaffinity_np(&attributes, sizeof others, &others);
  sched_setaffinity(0, sizeof own, &own);
  pthread_create(&other, &attributes, body, NULL);
  pthread_attr_destroy(&attributes);
  body(&other);
  pthread_join(other, NULL);
  return body == serve ? end_times - begin_times : now() - begin;
}

static int by_size(const void* a, const void* b) {
  return (*(const double*)a > *(const double*)b) - (*(const double*)a < *(const double*)b);
}

/* The settings take many short turns, so that drift cancels, and each one's median turn counts.
 * The others need long turns to make up for a thread's start, which no latency includes. */
static void compare(void* (*body)(void*)) {
  enum { settings = 4, most_turns = 31 };
  const int turns = body == serve ? most_turns : 7;
  double costs[settings][most_turns];
  rounds = rounds / settings / turns / 2 * 2;
  for (int i = 0; i < settings * turns; ++i) {
    const int setting = i % settings ^ i / settings % settings; /* The order varies. */
    on_path_percent = 10L * setting;
    costs[setting][i / settings] = run(body);
  }
  for (int setting = 0; setting < settings; ++setting) {
    qsort(costs[setting], turns, sizeof(double), by_size);
    if (setting == 0) continue;
    printf("%d %f\n", 10 * setting, 100 * (1 - costs[setting][turns / 2] / costs[0][turns / 2]));
  }
}

int main(int argc, char** argv) {
  if (argc < 4) return 2;
  void* (*const body)(void*) = strcmp(argv[1], "barrier") == 0 ? meet
                               : strcmp(argv[1], "lock") == 0  ? contend
                                                               : serve;
  unit = strtol(argv[2], NULL, 10);
  rounds = strtol(argv[3], NULL, 10);
  pthread_barrier_init(&barrier, NULL, 2);
  if (argc > 4) {
    compare(body);
  } else {
    printf("%f\n", run(body));
  }
  return 0;
}
