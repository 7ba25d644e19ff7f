/* Linked with listener.cpp: prints what the blocking hooks hear of each call. */
#include <signal.h>

#include "objects.h"
#include "stopwatch.h"

void print_heard(const char* label);

static struct stopwatch watch;
static pthread_t main_thread;

#define HEAR(label, ...) (print_heard(NULL), __VA_ARGS__, print_heard(label))
#define HEAR_WAIT(label, call) HEAR(label, about_to_wait(&watch), call)

static void* partner(void* result) {
  pthread_mutex_lock(&mutex);
  sem_post(&semaphore);
  until_stuck(&watch), pthread_mutex_unlock(&mutex);
  until_stuck(&watch), pthread_cond_signal(&condition);
  until_stuck(&watch), pthread_barrier_wait(&barrier);
  until_stuck(&watch), pthread_kill(main_thread, SIGUSR1);
  until_stuck(&watch);
  return result;
}

int main(void) {
  init_objects();
  main_thread = pthread_self();
  sigset_t set;
  int signal;
  sigemptyset(&set);
  sigaddset(&set, SIGUSR1);
  sigaddset(&set, SIGALRM);
  sigprocmask(SIG_BLOCK, &set, NULL);

  const struct timespec past = {0};
  HEAR("free", pthread_mutex_lock(&mutex));
  HEAR("try", pthread_mutex_trylock(&mutex));
  HEAR("timeout", pthread_mutex_timedlock(&mutex, &past));
  HEAR("unlock", pthread_mutex_unlock(&mutex));
  HEAR("probe", kill(getpid(), 0));
  HEAR("kill", kill(getpid(), SIGUSR1));
  HEAR("pending", sigwait(&set, &signal));
  HEAR("timer", ualarm(20000, 0), sigwaitinfo(&set, NULL));

  pthread_t thread;
  pthread_create(&thread, NULL, partner, NULL);
  sem_wait(&semaphore);
  HEAR_WAIT("mutex", pthread_mutex_lock(&mutex));
  HEAR_WAIT("condition", pthread_cond_wait(&condition, &mutex));
  HEAR_WAIT("barrier", pthread_barrier_wait(&barrier));
  HEAR_WAIT("signal", sigwait(&set, &signal));
  HEAR_WAIT("join", pthread_join(thread, NULL));
  return signal != SIGUSR1;
}
