// disturbed_exit HOW: something else wants to end the process, or is stuck, while it exits.
#include "common.h"

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static sem_t* forking;

static void leave(int number) { _exit(0); }

// The alarm goes off while the exit waits for this thread.
static void* answer_late(void* started) {
  const unsigned long all = ~0UL;
  syscall(SYS_rt_sigprocmask, SIG_BLOCK, &all, NULL, sizeof all);
  sem_post(started);
  usleep(20000);
  kill(getpid(), SIGALRM);
  usleep(20000);
  return NULL;
}

static void prepare_fork(void) {
  sem_post(forking);
  pthread_mutex_lock(&lock);
}

static void* get_stuck_in_fork(void* started) {
  forking = started;
  pthread_atfork(prepare_fork, NULL, NULL);
  fork();
  return NULL;
}

static void reset_action(void) { signal(SIGTERM, SIG_DFL); }

int main(int argc, char** argv) {
  if (is(argv[1], "handler_exits")) {
    handle(SIGALRM, leave, 0);
    spawn_and_await(answer_late);
  } else if (is(argv[1], "stuck_in_fork")) {
    pthread_mutex_lock(&lock);
    spawn_and_await(get_stuck_in_fork);
  } else {
    pthread_atfork(NULL, NULL, reset_action);
    const pid_t child = fork();
    if (child == 0) raise(SIGTERM);
    PRINT("%d\n", wait_status(child));
  }
}
