// A client that prints what a command run through real_system finds preloaded.
#include "../common.h"

#include <monitor.h>

void monitor_at_main(void) { monitor_real_system("echo \"[${LD_PRELOAD-unset}]\""); }
