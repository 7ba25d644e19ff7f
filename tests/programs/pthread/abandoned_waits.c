/* Three waits are cancelled, and a signal handler jumps out of a fourth. */
#include <setjmp.h>
#include <signal.h>

#include "objects.h"
#include "stopwatch.h"

static struct stopwatch watch;
static sigjmp_buf escape;
static pthread_t main_thread;
static int unlock_result = -1;

static void unlock(void* held) { unlock_result = pthread_mutex_unlock(held); }

static void* on_condition(void* result) {
  static pthread_mutex_t checked = PTHREAD_ERRORCHECK_MUTEX_INITIALIZER_NP;
  pthread_mutex_lock(&checked);
  pthread_cleanup_push(unlock, &checked);
  about_to_wait(&watch);
  pthread_cond_wait(&condition, &checked);
  pthread_cleanup_pop(0);
  return result;
}

static void* on_semaphore(void* result) {
  about_to_wait(&watch);
  sem_wait(&semaphore);
  return result;
}

static void* on_main(void* result) {
  about_to_wait(&watch);
  pthread_timedjoin_np(main_thread, NULL, &never);
  return result;
}

static void jump(int signal) { siglongjmp(escape, signal); }

static void* until_signal(void* result) {
  if (sigsetjmp(escape, 1) != 0) pthread_exit(PTHREAD_CANCELED);
  about_to_wait(&watch);
  sem_timedwait(&semaphore, &never);
  return result;
}

static int is_abandoned(void* (*routine)(void*)) {
  pthread_t thread;
  void* result = NULL;
  pthread_create(&thread, NULL, routine, NULL);
  until_stuck(&watch);
  routine == until_signal ? pthread_kill(thread, SIGUSR1) : pthread_cancel(thread);
  pthread_join(thread, &result);
  return result == PTHREAD_CANCELED;
}

int main(void) {
  init_objects();
  main_thread = pthread_self();
  signal(SIGUSR1, jump);
  return !(is_abandoned(on_condition) && unlock_result == 0 && is_abandoned(on_semaphore) &&
           is_abandoned(on_main) && is_abandoned(until_signal));
}
