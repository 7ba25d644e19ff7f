/* An OMPT tool of the program's. */
#include <stdio.h>

static int initialize(void) { return puts("the program's tool runs"); }
static void finalize(void) {}

void* ompt_start_tool(void) {
  static void* tool[] = {(void*)initialize, (void*)finalize, NULL};
  return tool;
}
