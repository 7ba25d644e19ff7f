// In a static link wrap_main runs ahead of main.
#include "../common.h"

#include <monitor.h>

static int wrapped;

int monitor_wrap_main(int argc, char** argv, char** envp) { return wrapped = argc; }

int main(void) {
  EXPECT(wrapped == 1);
  PRINT("ok\n");
}
