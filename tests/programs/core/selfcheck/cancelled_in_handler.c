// A thread is cancelled while a client's handler has interrupted it in a cancellation point.
#include "../common.h"

#include <monitor.h>

enum { cancellation_signal = 32 };
static const unsigned long cancellation_bit = 1UL << (cancellation_signal - 1);

static sem_t in_handler, cancelled;
static int ends[2];

static int on_signal(int signal, siginfo_t* info, void* context) {
  sem_post(&in_handler);
  await(&cancelled);
  usleep(1);
  *(unsigned long*)&((ucontext_t*)context)->uc_sigmask &= ~cancellation_bit;
  return 0;
}

static void* read_for_ever(void* started) {
  sem_post(started);
  for (char byte;;) read(ends[0], &byte, 1);
}

// As if the canceller had been preempted just before it sends its signal.
static void* hear_late(void* started) {
  syscall(SYS_rt_sigprocmask, SIG_BLOCK, &cancellation_bit, NULL, sizeof cancellation_bit);
  return read_for_ever(started);
}

static void expect_cancelled(pthread_t thread) {
  void* result = NULL;
  pthread_join(thread, &result);
  EXPECT(result == PTHREAD_CANCELED);
}

int main(void) {
  pipe(ends);
  sem_init(&in_handler, 0, 0);
  sem_init(&cancelled, 0, 0);
  monitor_sigaction(SIGPROF, on_signal, 0, NULL);

  pthread_t thread = spawn_and_await(read_for_ever);
  usleep(20000);
  pthread_kill(thread, SIGPROF);
  await(&in_handler);
  pthread_cancel(thread);
  sem_post(&cancelled);
  expect_cancelled(thread);

  thread = spawn_and_await(hear_late);
  usleep(20000);
  pthread_cancel(thread);
  write(ends[1], "x", 1);
  usleep(20000);
  sem_post(&cancelled);
  pthread_kill(thread, SIGPROF);
  expect_cancelled(thread);
  PRINT("ok\n");
}
