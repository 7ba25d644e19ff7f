// What the core's test programs share.
#pragma once

#ifndef _GNU_SOURCE
#define _GNU_SOURCE
#endif
#include <errno.h>
#include <fcntl.h>
#include <pthread.h>
#include <semaphore.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#pragma GCC diagnostic ignored "-Wdeprecated-declarations"
#pragma GCC diagnostic ignored "-Wunused-parameter"
#pragma GCC diagnostic ignored "-Wunused-result"
// GCC asks for a return even after an endless loop.
#pragma GCC diagnostic ignored "-Wreturn-type"

// NOLINTBEGIN(modernize-use-nullptr): this is C, though one C++ client includes it

#define COUNT(array) ((int)(sizeof(array) / sizeof((array)[0])))

// Unbuffered, so that it survives every kind of exit, and light on the stack.
#define PRINT(...)                                                            \
  do {                                                                        \
    char line_[256];                                                          \
    syscall(SYS_write, 1, line_, snprintf(line_, sizeof line_, __VA_ARGS__)); \
  } while (0)

#define EXPECT(condition)                                     \
  do {                                                        \
    if (!(condition)) {                                       \
      PRINT("line %d: not true: %s\n", __LINE__, #condition); \
      syscall(SYS_exit_group, 99);                            \
    }                                                         \
  } while (0)

static inline int is(const char* left, const char* right) { return strcmp(left, right) == 0; }

// Appends "pid tid event value" to the log that the test reads.
static inline void log_event(const char* event, long value) {
  const char* path = getenv("EVENT_LOG");
  if (!path) return;
  char line[128];
  const int size = snprintf(line, sizeof line, "%ld %ld %s %ld\n", syscall(SYS_getpid),
                            syscall(SYS_gettid), event, value);
  const int file = open(path, O_WRONLY | O_APPEND | O_CREAT | O_CLOEXEC, 0600);
  write(file, line, size);
  close(file);
}

static inline pthread_t spawn_thread(void* (*routine)(void*), void* argument) {
  pthread_t thread;
  EXPECT(pthread_create(&thread, NULL, routine, argument) == 0);
  return thread;
}

static inline void* run_thread(void* (*routine)(void*), void* argument) {
  void* result = NULL;
  pthread_join(spawn_thread(routine, argument), &result);
  return result;
}

static inline void* idle(void* argument) { return argument; }

static inline void await(sem_t* semaphore) {
  while (sem_wait(semaphore) != 0) {
  }
}

// Returns once the thread has posted the semaphore that it gets as its argument.
static inline pthread_t spawn_and_await(void* (*routine)(void*)) {
  static sem_t started;
  sem_init(&started, 0, 0);
  const pthread_t thread = spawn_thread(routine, &started);
  await(&started);
  return thread;
}

static inline void* pause_for_ever(void* started) {
  sem_post((sem_t*)started);
  for (;;) {
    pause();
    PRINT("pause was cut short\n");
  }
}

static inline int wait_status(pid_t child) {
  int status = -1;
  waitpid(child, &status, __WALL);
  return status;
}

static inline sigset_t set_of(int signal) {
  sigset_t set;
  sigemptyset(&set);
  sigaddset(&set, signal);
  return set;
}

static inline void handle(int signal, void (*handler)(int), int flags) {
  struct sigaction action;
  memset(&action, 0, sizeof action);
  action.sa_handler = handler;
  action.sa_flags = flags;
  EXPECT(sigaction(signal, &action, NULL) == 0);
}

static inline void do_nothing(int signal) {}

static inline long milliseconds_now(void) {
  struct timespec time;
  clock_gettime(CLOCK_MONOTONIC, &time);
  return time.tv_sec * 1000 + time.tv_nsec / 1000000;
}

// NOLINTEND(modernize-use-nullptr)
