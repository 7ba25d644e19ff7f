// exec_fails foreseen|late main|side: an exec fails while other threads wait.
#include "common.h"

static void* fail(void* when) {
  char* arguments[] = {"x", NULL};
  close(open("plain", O_CREAT | O_WRONLY, 0644));
  close(open("empty", O_CREAT | O_WRONLY, 0755));
  const char* foreseen[] = {"./missing", "./plain", "/"};
  for (int i = 0; i < (is(when, "late") ? 1 : COUNT(foreseen)); ++i) {
    const int result = execv(is(when, "late") ? "./empty" : foreseen[i], arguments);
    PRINT("%d %d\n", result, errno);
  }
  execvp("a-program-that-is-not-installed", arguments);
  PRINT("%d\n", errno);
  return NULL;
}

int main(int argc, char** argv) {
  spawn_and_await(pause_for_ever);
  spawn_and_await(pause_for_ever);
  is(argv[2], "side") ? run_thread(fail, argv[1]) : fail(argv[1]);
}
