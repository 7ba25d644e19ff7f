// A client sees its signal first, blocked or awaited, and can send it to every thread.
#include "../common.h"

#include <monitor.h>
#include <setjmp.h>

static sem_t seen;
static volatile int pass_on, program_saw;
static sigjmp_buf escape;

static int clients_handler(int number, siginfo_t* info, void* context) {
  EXPECT(context != NULL);
  sem_post(&seen);
  return pass_on;
}

static int on_fault(int number, siginfo_t* info, void* context) { siglongjmp(escape, 1); }

static void programs_handler(int number) { ++program_saw; }

static void* await_signal(void* started) {
  const sigset_t set = set_of(SIGUSR1);
  int number = 0;
  sem_post(started);
  sigwait(&set, &number);
  return NULL;
}

int main(void) {
  sem_init(&seen, 0, 0);
  EXPECT(monitor_sigaction(SIGKILL, clients_handler, 0, NULL) == -1);
  EXPECT(monitor_sigaction(65, clients_handler, 0, NULL) == -1);
  EXPECT(monitor_sigaction(SIGUSR1, clients_handler, 0, NULL) == 0);
  signal(SIGUSR1, programs_handler);
  raise(SIGUSR1);
  EXPECT(sem_trywait(&seen) == 0 && program_saw == 0);
  pass_on = 1;
  raise(SIGUSR1);
  EXPECT(sem_trywait(&seen) == 0 && program_saw == 1);

  pass_on = 0;
  sighold(SIGUSR1);
  spawn_and_await(pause_for_ever);
  const pthread_t waiter = spawn_and_await(await_signal);
  EXPECT(monitor_broadcast_signal(SIGUSR1) == 0);
  await(&seen);
  await(&seen);
  usleep(20000);
  EXPECT(sem_trywait(&seen) != 0);

  EXPECT(monitor_sigaction(SIGSEGV, on_fault, 0, NULL) == 0);
  for (volatile int i = 0; i < 3; ++i) {
    if (sigsetjmp(escape, 1) == 0) *(volatile char*)"read-only" = 0;
  }
  EXPECT(program_saw == 1 && pthread_tryjoin_np(waiter, NULL) == EBUSY);
  PRINT("ok\n");
}
