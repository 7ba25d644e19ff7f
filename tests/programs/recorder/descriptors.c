/* Closes every descriptor, then puts a file of its own on every one, and records meanwhile. */
#include <fcntl.h>
#include <sys/resource.h>
#include <sys/stat.h>

#include "support.h"

int main(void) {
  struct rlimit limit;
  getrlimit(RLIMIT_NOFILE, &limit);
  const int end = limit.rlim_cur < 1024 ? (int)limit.rlim_cur : 1024;
  CHECK(dup(0) == 3);
  for (int descriptor = 3; descriptor < end; ++descriptor) close(descriptor);
  REGIONS("region", 50000)
  CHECK(open("own", O_RDWR | O_CREAT, 0600) == 3);
  for (int descriptor = 5; descriptor < end; ++descriptor) CHECK(dup2(3, descriptor) == descriptor);
  REGIONS("region", 50000)
  struct stat own;
  CHECK(fstat(3, &own) == 0 && own.st_size == 0 && dup(0) == 4);
}
