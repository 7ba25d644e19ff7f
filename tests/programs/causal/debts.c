/* `debts CASE`, to be run with `burn` virtually taking no time. Another thread burns, so main runs
 * up a debt. A case prints "paused" if main, or what it waits for, then pays. */
#include <pthread.h>
#include <semaphore.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "burn.h"

enum { timeout_us = 200000 };

static const char* chosen;
static pthread_mutex_t mutex = PTHREAD_MUTEX_INITIALIZER, spare = PTHREAD_MUTEX_INITIALIZER;
static pthread_cond_t condition = PTHREAD_COND_INITIALIZER;
static pthread_barrier_t barrier;
static sem_t semaphore;
static pthread_t main_thread;
static sigset_t usr1;
static int started[2], burnt[2], done;
static _Atomic int about_to_wait;

static int is(const char* name) { return strcmp(chosen, name) == 0; }

/* Pipes order the threads without the profiler's knowledge. */
static void tell(const int* pipe) {
  if (write(pipe[1], "", 1) != 1) _exit(1);
}
static void hear(const int* pipe) {
  char byte;
  if (read(pipe[0], &byte, 1) != 1) _exit(1);
}

static void await_sleeping_main(void) {
  for (char state = 0; state != 'S'; usleep(1000)) {
    FILE* const file = about_to_wait ? fopen("/proc/self/stat", "r") : NULL;
    if (file == NULL) continue;
    if (fscanf(file, "%*d %*s %c", &state) != 1) _exit(1);
    fclose(file);
  }
}

static void* burner(void* unused) {
  if (is("wait-mutex")) pthread_mutex_lock(&mutex);
  tell(started);
  if (strncmp(chosen, "wait", 4) == 0) await_sleeping_main();
  if (is("wait-mutex-after-signal")) {
    pthread_mutex_lock(&mutex);
    pthread_cond_signal(&condition);
    usleep(timeout_us); /* Main gets up, and waits for the mutex. */
  }
  burn();
  if (!is("wait-mutex") && !is("wait-mutex-after-signal")) pthread_mutex_lock(&mutex);
  done = 1;
  pthread_mutex_unlock(&mutex);
  if (is("wait-condition")) pthread_cond_signal(&condition);
  if (is("wait-semaphore")) sem_post(&semaphore);
  if (is("wait-barrier")) pthread_barrier_wait(&barrier);
  if (is("wait-signal")) pthread_kill(main_thread, SIGUSR1);
  tell(burnt);
  return unused;
}

static void* listener(void* unused) {
  hear(burnt);
  return unused;
}

static void* idle(void* unused) { return unused; }

static void wait_for(pthread_t thread) {
  about_to_wait = 1;
  if (is("wait-mutex")) pthread_mutex_lock(&mutex);
  if (is("wait-semaphore")) sem_wait(&semaphore);
  if (is("wait-barrier")) pthread_barrier_wait(&barrier);
  if (is("wait-signal")) sigwaitinfo(&usr1, NULL);
  if (is("wait-join")) pthread_join(thread, NULL);
  if (is("wait-condition") || is("wait-mutex-after-signal")) {
    pthread_mutex_lock(&mutex);
    while (!done) pthread_cond_wait(&condition, &mutex);
  }
}

/* Each lasts `timeout_us`, and no thread ends it. */
static void time_out(void) {
  const long end_us = clock_us(CLOCK_REALTIME) + timeout_us;
  const struct timespec end = {end_us / 1000000, end_us % 1000000 * 1000};
  if (is("timeout-semaphore")) sem_timedwait(&semaphore, &end);
  if (is("timeout-condition")) {
    pthread_mutex_lock(&spare);
    while (pthread_cond_timedwait(&condition, &spare, &end) == 0) continue;
  }
  if (is("timeout-foreign-signal")) {
    if (fork() == 0) {
      usleep(timeout_us);
      _exit(kill(getppid(), SIGUSR1));
    }
    sigwaitinfo(&usr1, NULL);
  }
}

static void act(void) {
  pthread_t thread;
  if (is("pay-signal")) {
    pthread_cond_signal(&condition);
  } else if (is("pay-post")) {
    sem_post(&semaphore);
  } else if (is("pay-kill")) {
    kill(getpid(), SIGUSR1);
  } else if (is("pay-create")) {
    pthread_create(&thread, NULL, idle, NULL);
  } else {
    pthread_mutex_lock(&spare);
  }
}

int main(int argc, char** argv) {
  if (argc != 2 || pipe(started) != 0 || pipe(burnt) != 0) return 2;
  chosen = argv[1];
  main_thread = pthread_self();
  sigemptyset(&usr1);
  sigaddset(&usr1, SIGUSR1);
  pthread_sigmask(SIG_BLOCK, &usr1, NULL);
  pthread_barrier_init(&barrier, NULL, 2);
  sem_init(&semaphore, 0, 0);
  BURN_US(20000); /* The first sample has the code mapped. */
  const long launch = clock_us(CLOCK_MONOTONIC);
  pthread_t thread, other;
  if (is("pay-exit")) pthread_create(&other, NULL, listener, NULL);
  pthread_create(&thread, NULL, burner, NULL);
  hear(started);
  if (strncmp(chosen, "timeout", 7) == 0) {
    time_out();
    hear(burnt);
    return 0;
  }
  if (is("pay-exit")) {
    pthread_join(other, NULL);
    puts(clock_us(CLOCK_MONOTONIC) - launch >= burn_us + least_pause_us ? "paused" : "went on");
    return 0;
  }
  strncmp(chosen, "wait", 4) == 0 ? wait_for(thread) : hear(burnt);
  print_whether_paused(act);
  return 0;
}
