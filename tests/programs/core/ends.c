// ends HOW main|side: ends the process in one way while other threads compute, sleep and wait.
#include "common.h"

#include <assert.h>
#include <err.h>
#include <error.h>

static void* compute(void* started) {
  sem_post(started);
  for (;;) sched_yield();
}

static void* await_any_signal(void* started) {
  sigset_t all;
  sigfillset(&all);
  pthread_sigmask(SIG_SETMASK, &all, NULL);
  sem_post(started);
  for (;;) PRINT("took signal %d\n", sigwaitinfo(&all, NULL));
}

static void exit_handler(void) {
  log_event("exit_handler", 0);
  PRINT("exit handler\n");
}

static void* end(void* argument) {
  const char* how = argument;
  if (is(how, "exit")) exit(3);
  if (is(how, "_exit")) _exit(4);
  if (is(how, "_Exit")) _Exit(5);
  if (is(how, "quick_exit")) quick_exit(6);
  if (is(how, "errx")) errx(7, "%s %.1f", "variadic", 1.5);
  if (is(how, "error")) error(8, 0, "%s", "variadic");
  if (is(how, "exec")) execl("/bin/sh", "sh", "-c", "exit 9", NULL);
  if (is(how, "terminate")) raise(SIGTERM);
  if (is(how, "realtime")) raise(SIGRTMIN + 8);
  if (is(how, "sent_fault")) raise(SIGBUS);
  if (is(how, "fault")) *(volatile char*)"read-only" = 0;
  if (strstr(how, "handled")) handle(SIGABRT, do_nothing, 0);
  if (strstr(how, "ignored")) handle(SIGABRT, SIG_IGN, 0);
  if (strstr(how, "abort")) abort();
  if (strstr(how, "assert")) __assert_fail("false", "file", 1, "function");
  EXPECT(is(how, "return"));
  return NULL;
}

int main(int argc, char** argv) {
  atexit(exit_handler);
  at_quick_exit(exit_handler);
  spawn_and_await(compute);
  spawn_and_await(pause_for_ever);
  spawn_and_await(await_any_signal);
  if (is(argv[2], "side")) run_thread(end, argv[1]);
  end(argv[1]);
  return 2;
}
