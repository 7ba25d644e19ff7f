// A client that interrupts every thread, blocked or not, with SIGPROF every two milliseconds.
#include "../common.h"

#include <monitor/client.h>

static const struct monitor_client pest;

static int on_tick(int signal, siginfo_t* info, void* context) {
  errno = EILSEQ;
  return info->si_code == SI_TIMER && info->si_value.sival_ptr == &pest ? 0 : 1;
}

static void* start_timer(int number, void* data) {
  struct sigevent event = {.sigev_notify = SIGEV_THREAD_ID, .sigev_signo = SIGPROF};
  event.sigev_value.sival_ptr = (void*)&pest;
  event._sigev_un._tid = (pid_t)syscall(SYS_gettid);
  const struct itimerspec period = {{0, 2000000}, {0, 2000000}};
  int timer = 0;
  EXPECT(syscall(SYS_timer_create, CLOCK_MONOTONIC, &event, &timer) == 0);
  syscall(SYS_timer_settime, timer, 0, &period, NULL);
  return (void*)(long)timer;
}

static void stop_timer(void* timer) { syscall(SYS_timer_delete, (int)(long)timer); }

static void* begin(int* argc, char** argv, void* data) {
  EXPECT(monitor_sigaction(SIGPROF, on_tick, 0, NULL) == 0);
  return start_timer(0, NULL);
}

static void end(int how, void* timer) { stop_timer(timer); }

static const struct monitor_client pest = {.version = MONITOR_CLIENT_VERSION,
                                           .name = "pest",
                                           .init_process = begin,
                                           .fini_process = end,
                                           .init_thread = start_timer,
                                           .fini_thread = stop_timer};
MONITOR_CLIENT(pest, pest);
