/* Regions inside, across and outside pauses. */
#include "support.h"

int main(void) {
  REGIONS("before", 3)
  MONITOR_TRACE_RESUME();
  MONITOR_TRACE_BEGIN("open at the pause");
  MONITOR_TRACE_PAUSE();
  REGIONS("hidden", 1000)
  MONITOR_TRACE_VALUE("hidden", 1);
  MONITOR_TRACE_END("open at the pause");
  MONITOR_TRACE_BEGIN("open at the resume");
  MONITOR_TRACE_RESUME();
  MONITOR_TRACE_END("open at the resume");
  REGIONS("after", 5)
}
