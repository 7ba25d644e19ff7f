/* Signals land anywhere in the recorder; their handler records, then returns or jumps out. Prints
 * how many values the handler emitted, and how many events main finished and started. */
#include <setjmp.h>
#include <signal.h>
#include <sys/time.h>

#include "support.h"

static volatile long handled, finished, started;
static int jumps;
static sigjmp_buf resume;

static void arm(void) {
  const struct itimerval soon = {{0, 0}, {0, 20 + handled % 13}};
  setitimer(ITIMER_REAL, &soon, NULL);
}

static void on_alarm(int signal) {
  (void)signal;
  /* Now and then enough to fill the buffer under the interrupted writer. */
  for (int i = handled % 97 == 0 ? 9001 : 1; i > 0; --i) {
    MONITOR_TRACE_VALUE("handler", 1);
    ++handled;
  }
  if (jumps) siglongjmp(resume, 1);
  arm();
}

int main(int argc, char** argv) {
  jumps = argc > 1 && strcmp(argv[1], "jump") == 0;
  sigaction(SIGALRM, &(struct sigaction){.sa_handler = on_alarm}, NULL);
  sigsetjmp(resume, 1);
  arm();
  while (handled < 400000) {
    started += 3;
    MONITOR_TRACE_BEGIN("main");
    MONITOR_TRACE_VALUE("wide", 1L << 40);
    MONITOR_TRACE_END("main");
    finished += 3;
  }
  signal(SIGALRM, SIG_IGN);
  printf("%ld %ld %ld\n", handled, finished, started);
}
