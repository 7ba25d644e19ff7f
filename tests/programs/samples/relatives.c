// Works after closing all descriptors, in a fork child, and after an exec.
#include <fcntl.h>
#include <sys/wait.h>
#include <unistd.h>

#include "work.h"

DISTINCT void after_closing(void) { spin_ms(60); }
DISTINCT void in_child(void) { spin_ms(60); }
DISTINCT void after_exec(void) { spin_ms(60); }

int main(int argc, char** argv) {
  printf("%d\n", open("/dev/null", O_RDONLY));
  fflush(stdout);
  if (argc > 1) {
    after_exec();
    return 0;
  }
  for (int descriptor = 3; descriptor < 4096; ++descriptor) close(descriptor);
  after_closing();
  if (fork() == 0) {
    in_child();
    return 0;
  }
  wait(NULL);
  execl(argv[0], argv[0], "again", NULL);
  return 1;
}
