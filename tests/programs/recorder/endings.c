/* Two threads record 50,000 regions each; then the process ends as its argument says. */
#include <semaphore.h>
#include <signal.h>

#include "support.h"

static sem_t done;

static void* work(void* unused) {
  CHECK(pthread_setname_np(pthread_self(), "worker") == 0);
  REGIONS("work", 50000)
  sem_post(&done);
  for (;;) pause();
  return unused;
}

int main(int argc, char** argv) {
  CHECK(argc == 2);
  sem_init(&done, 0, 0);
  start_thread(work, NULL);
  REGIONS("work", 50000)
  sem_wait(&done);
  if (strcmp(argv[1], "kill") == 0) kill(0, SIGKILL);
  if (strcmp(argv[1], "segv") == 0) raise(SIGSEGV);
  if (strcmp(argv[1], "exec") == 0) execlp("true", "true", (char*)NULL);
  _exit(3);
}
