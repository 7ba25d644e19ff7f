/* A vfork child with no descriptors fills its parent's buffer. */
#include "support.h"

int main(void) {
  REGIONS("region", 10)
  const pid_t child = vfork();
  if (child == 0) {
    for (int descriptor = 3; descriptor < 1024; ++descriptor) close(descriptor);
    REGIONS("region", 20000)
    _exit(0);
  }
  await_success(child);
  REGIONS("region", 20000)
}
