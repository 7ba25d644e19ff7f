// Pauses the recording for some of its work. With an argument, it is killed in the end.
#include <monitor/trace.h>
#include <signal.h>

#include "work.h"

DISTINCT void before(void) { spin_ms(100); }
DISTINCT void during(void) { spin_ms(200); }
DISTINCT void after(void) { spin_ms(100); }

int main(int argc, char** argv) {
  (void)argv;
  before();
  MONITOR_TRACE_PAUSE();
  during();
  MONITOR_TRACE_RESUME();
  after();
  if (argc > 1) raise(SIGKILL);
}
