// A library that the random program loads and unloads.
#include <monitor/trace.h>

void call_back(void (*function)(void)) {
  MONITOR_TRACE_SCOPE("plugin");
  function();
}
