// waits deadline|interrupt|exit: one thread in each of libc's waits, which either runs to its
// deadline, or is interrupted by the program's own handler, or is still waiting during the exit.
#include "common.h"

#include <aio.h>
#include <poll.h>
#include <sys/epoll.h>
#include <sys/msg.h>
#include <sys/select.h>
#include <sys/sem.h>
#include <threads.h>

int __poll_chk(struct pollfd*, nfds_t, int, size_t);
int __ppoll_chk(struct pollfd*, nfds_t, const struct timespec*, const sigset_t*, size_t);

// Those without a timeout come last.
static const char* const names[] = {
    "nanosleep",    "usleep",      "clock_nanosleep", "until",         "thrd_sleep",
    "poll",         "__poll_chk",  "ppoll",           "__ppoll_chk",   "select",
    "pselect",      "epoll_wait",  "epoll_pwait",     "sem_timedwait", "semtimedop",
    "sigtimedwait", "aio_suspend", "sleep",           "semop",         "msgrcv",
    "pause",        "sigsuspend",  "sigpause",        "sigwaitinfo"};
enum { timed_count = 17 };

static long milliseconds;
static int semaphores, queue, poller;
static struct aiocb request;
static sem_t started, never;
static char results[COUNT(names)][64];

static long wait_in(const char* name) {
  struct timespec span = {milliseconds / 1000, milliseconds % 1000 * 1000000}, until;
  struct timeval old_span = {span.tv_sec, span.tv_nsec / 1000};
  clock_gettime(CLOCK_REALTIME, &until);
  until.tv_sec += span.tv_sec + (until.tv_nsec + span.tv_nsec) / 1000000000;
  until.tv_nsec = (until.tv_nsec + span.tv_nsec) % 1000000000;
  const int limit = (int)milliseconds;
  const sigset_t mask = set_of(SIGPROF);
  const struct aiocb* requests[] = {&request};
  struct sembuf down = {0, -1, 0};
  struct epoll_event event;
  long message[2];
  if (is(name, "nanosleep")) return nanosleep(&span, &span);
  if (is(name, "usleep")) return usleep(limit * 1000);
  if (is(name, "clock_nanosleep")) return clock_nanosleep(CLOCK_REALTIME, 0, &span, &span);
  if (is(name, "until")) return clock_nanosleep(CLOCK_REALTIME, TIMER_ABSTIME, &until, NULL);
  if (is(name, "thrd_sleep")) return thrd_sleep(&span, NULL);
  if (is(name, "poll")) return poll(NULL, 0, limit);
  if (is(name, "__poll_chk")) return __poll_chk(NULL, 0, limit, 0);
  if (is(name, "ppoll")) return ppoll(NULL, 0, &span, &mask);
  if (is(name, "__ppoll_chk")) return __ppoll_chk(NULL, 0, &span, &mask, 0);
  if (is(name, "select")) return select(0, NULL, NULL, NULL, &old_span);
  if (is(name, "pselect")) return pselect(0, NULL, NULL, NULL, &span, &mask);
  if (is(name, "epoll_wait")) return epoll_wait(poller, &event, 1, limit);
  if (is(name, "epoll_pwait")) return epoll_pwait(poller, &event, 1, limit, &mask);
  if (is(name, "sem_timedwait")) return sem_timedwait(&never, &until);
  if (is(name, "semtimedop")) return semtimedop(semaphores, &down, 1, &span);
  if (is(name, "sigtimedwait")) return sigtimedwait(&mask, NULL, &span);
  if (is(name, "aio_suspend")) return aio_suspend(requests, 1, &span);
  if (is(name, "sleep")) return sleep(span.tv_sec) > 0;
  if (is(name, "semop")) return semop(semaphores, &down, 1);
  if (is(name, "msgrcv")) return msgrcv(queue, message, sizeof(long), 0, 0);
  if (is(name, "pause")) return pause();
  if (is(name, "sigsuspend")) return sigsuspend(&mask);
  if (is(name, "sigpause")) return sigpause(SIGUSR1);
  return sigwaitinfo(&mask, NULL);
}

static void* waiter(void* argument) {
  const long index = (long)argument;
  const long began = milliseconds_now();
  sem_post(&started);
  errno = 0;
  const long result = wait_in(names[index]);
  snprintf(results[index], sizeof results[index], "%ld errno %d %s", result, errno,
           milliseconds_now() - began >= milliseconds ? "on time" : "early");
  return NULL;
}

static void finish(void) {
  usleep(50000);
  for (int i = 0; i < COUNT(names); ++i) PRINT("%s: %s\n", names[i], results[i]);
  semctl(semaphores, 0, IPC_RMID);
  msgctl(queue, IPC_RMID, NULL);
}

int main(int argc, char** argv) {
  const int timed = is(argv[1], "deadline");
  const int count = timed ? timed_count : COUNT(names);
  milliseconds = timed ? 60 : 1000000;
  int ends[2];
  char byte;
  pipe(ends);
  request = (struct aiocb){.aio_fildes = ends[0], .aio_buf = &byte, .aio_nbytes = 1};
  aio_read(&request);
  semaphores = semget(IPC_PRIVATE, 1, 0600);
  queue = msgget(IPC_PRIVATE, 0600);
  poller = epoll_create1(0);
  sem_init(&started, 0, 0);
  sem_init(&never, 0, 0);
  handle(SIGUSR1, do_nothing, SA_RESTART);
  atexit(finish);

  pthread_t threads[COUNT(names)];
  for (long i = 0; i < count; ++i) threads[i] = spawn_thread(waiter, (void*)i);
  for (int i = 0; i < count; ++i) await(&started);
  if (is(argv[1], "exit")) return usleep(20000);
  for (int i = 0; i < count; ++i) {
    // A signal that comes just before the wait begins does not end it.
    while (!timed && results[i][0] == '\0' && pthread_kill(threads[i], SIGUSR1) == 0) usleep(1000);
    pthread_join(threads[i], NULL);
  }
}
