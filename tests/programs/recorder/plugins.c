/* Loads, runs and unloads each library given; then a fork child does the same. */
#include <dlfcn.h>

#include "support.h"

static void run_all(char** paths) {
  for (; *paths != NULL; ++paths) {
    void* const library = dlopen(*paths, RTLD_NOW);
    CHECK(library != NULL);
    ((void (*)(void))dlsym(library, "run"))();
    dlclose(library);
  }
}

int main(int argc, char** argv) {
  CHECK(argc > 1);
  run_all(argv + 1);
  const pid_t child = fork();
  child == 0 ? run_all(argv + 1) : await_success(child);
}
