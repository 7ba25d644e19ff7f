// A thread that libc starts by itself can be adopted, and learns how each thread ended.
#include "../common.h"

#include <monitor/client.h>

static sem_t ended;
static int started, last_end;

void* monitor_init_thread(int number, void* data) { return ++started, &started; }

void monitor_fini_thread(void* data) {
  EXPECT(data == &started);
  last_end = monitor_get_thread_end();
  sem_post(&ended);
}

static void on_timer(union sigval value) {
  EXPECT(monitor_get_thread_num() == -1 && monitor_adopt_thread() == 0);
  EXPECT(monitor_get_thread_num() == 1 && monitor_adopt_thread() == 0 && started == 1);
}

static void* leave(void* argument) { pthread_exit(NULL); }

int main(void) {
  sem_init(&ended, 0, 0);
  timer_t timer;
  struct sigevent event = {.sigev_notify = SIGEV_THREAD, .sigev_notify_function = on_timer};
  EXPECT(timer_create(CLOCK_MONOTONIC, &event, &timer) == 0);
  timer_settime(timer, 0, &(struct itimerspec){.it_value = {0, 1}}, NULL);
  await(&ended);
  EXPECT(last_end == MONITOR_THREAD_RETURNED);
  run_thread(leave, NULL);
  EXPECT(last_end == MONITOR_THREAD_EXITED);
  const pthread_t victim = spawn_and_await(pause_for_ever);
  pthread_cancel(victim);
  pthread_join(victim, NULL);
  EXPECT(last_end == MONITOR_THREAD_CANCELLED);
  PRINT("ok\n");
}
