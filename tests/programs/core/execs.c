// execs FORM: replaces itself, through that form of exec, with a copy that prints what it got.
#include "common.h"

#include <libgen.h>

int main(int argc, char** argv) {
  const char* form = argv[1];
  if (is(form, "second")) {
    PRINT("%d %s %s\n", argc, argv[2], getenv("EXTRA") ? "given" : "inherited");
    return 0;
  }
  char* self = argv[0];
  char* name = basename(strdup(self));
  char* folder = dirname(strdup(self));
  char* arguments[] = {self, "second", "last", NULL};
  char* environment[1024] = {"EXTRA=1"};
  for (int i = 0; environ[i] && i < 1000; ++i) environment[i + 1] = environ[i];
  char path[4200];
  snprintf(path, sizeof path, "/nowhere::%s", folder);
  setenv("PATH", path, 1);
  spawn_and_await(pause_for_ever);

  if (is(form, "execl")) execl(self, self, "second", "last", NULL);
  if (is(form, "execle")) execle(self, self, "second", "last", NULL, environment);
  if (is(form, "execlp")) execlp(name, self, "second", "last", NULL);
  if (is(form, "execv")) execv(self, arguments);
  if (is(form, "execve")) execve(self, arguments, environment);
  if (is(form, "execvp")) execvp(name, arguments);
  if (is(form, "execvpe")) execvpe(name, arguments, environment);
  if (is(form, "fexecve")) fexecve(open(self, O_RDONLY), arguments, environment);
#if __GLIBC_PREREQ(2, 34)
  if (is(form, "execveat")) execveat(open(folder, O_PATH), name, arguments, environment, 0);
#else
  if (is(form, "execveat")) execve(self, arguments, environment);
#endif
  return 1;
}
