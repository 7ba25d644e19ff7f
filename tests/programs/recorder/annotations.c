/* Every annotation, in every place. Also built as C89, as C++ and without PIE. */
#include <errno.h>
#include <monitor/trace.h>
#include <stdio.h>
#include <stdlib.h>

__attribute__((constructor)) static void before_main(void) { MONITOR_TRACE_SCOPE("constructor"); }
__attribute__((destructor)) static void after_main(void) { MONITOR_TRACE_SCOPE("destructor"); }
static void at_exit(void) { MONITOR_TRACE_SCOPE("exit handler"); }

/* One call site, many names. */
static void named(const char* name) { MONITOR_TRACE_SCOPE(name); }

int main(void) {
  char name[16];
  int i;
  atexit(at_exit);
  errno = EDOM;
  MONITOR_TRACE_BEGIN("outer");
  for (i = 0; i < 6; ++i) {
    MONITOR_TRACE_SCOPE("inner");
    MONITOR_TRACE_VALUE("level", i - 2);
    MONITOR_LATENCY_BEGIN("reply");
    MONITOR_LATENCY_END("reply");
    MONITOR_PROGRESS("step");
    name[0] = "ab"[i % 2];
    name[1] = '\0';
    MONITOR_TRACE_BEGIN(name);
    MONITOR_TRACE_END(name);
  }
  named("first");
  named("second");
  MONITOR_TRACE_END("outer");
  return errno != EDOM;
}
