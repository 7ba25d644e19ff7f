// Counts the waits that a signal cut short, and how often a blocked thread woke while main worked.
#define _GNU_SOURCE
#include <errno.h>
#include <poll.h>
#include <pthread.h>
#include <semaphore.h>
#include <sys/epoll.h>
#include <sys/resource.h>
#include <sys/select.h>
#include <unistd.h>

#include "work.h"

static int pipe_ends[2];
static long sleeps;

static void* block(void* unused) {
  struct rusage before, after;
  struct pollfd readable = {.fd = pipe_ends[0], .events = POLLIN};
  poll(&readable, 1, 0);
  getrusage(RUSAGE_THREAD, &before);
  poll(&readable, 1, -1);
  getrusage(RUSAGE_THREAD, &after);
  sleeps = after.ru_nvcsw - before.ru_nvcsw;
  return unused;
}

static int cut_short(long result) { return result < 0 && errno == EINTR; }

int main(void) {
  pthread_t blocked;
  sem_t never;
  struct epoll_event event;
  const int poller = epoll_create1(0);
  if (pipe(pipe_ends) != 0 || pthread_create(&blocked, NULL, block, NULL) != 0) return 1;
  sem_init(&never, 0, 0);
  int interrupted = 0;
  for (int round = 0; round < 300; ++round) {
    struct timespec brief = {0, 1000};
    spin(1000L * round);
    interrupted += cut_short(nanosleep(&brief, NULL));
    interrupted += cut_short(ppoll(NULL, 0, &brief, NULL));
    interrupted += cut_short(pselect(0, NULL, NULL, NULL, &brief, NULL));
    interrupted += cut_short(epoll_wait(poller, &event, 1, round % 10 == 0));
    interrupted += cut_short(sem_timedwait(&never, &brief));
  }
  spin_ms(20);
  close(pipe_ends[1]);
  pthread_join(blocked, NULL);
  printf("%d interrupted, %s\n", interrupted, sleeps <= 3 ? "undisturbed" : "woken");
}
