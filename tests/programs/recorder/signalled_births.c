/* Each of 2,000 threads is sent signals as it starts, and their handler records. Prints how many
 * times it ran. */
#include <signal.h>
#include <stdatomic.h>

#include "support.h"

static atomic_long handled;
static atomic_int may_end;

static void on_signal(int signal) {
  MONITOR_TRACE_VALUE("handler", signal);
  ++handled;
}

static void* work(void* unused) {
  MONITOR_TRACE_SCOPE("work");
  while (!may_end) usleep(1);
  return unused;
}

int main(void) {
  sigaction(SIGUSR1, &(struct sigaction){.sa_handler = on_signal}, NULL);
  for (int i = 0; i < 2000; ++i) {
    may_end = 0;
    const pthread_t thread = start_thread(work, NULL);
    for (int sent = 0; sent < 1 + i % 40; ++sent) pthread_kill(thread, SIGUSR1);
    may_end = 1;
    pthread_join(thread, NULL);
  }
  printf("%ld\n", (long)handled);
}
