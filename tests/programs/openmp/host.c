/* Has no OpenMP. Opens the libraries that follow the mode (now, lazy or global) and prints what
 * they compute. `global` is lazy, with the first library global. */
#include <dlfcn.h>
#include <stdio.h>
#include <string.h>

static int call(void* library, const char* name) { return ((int (*)(void))dlsym(library, name))(); }

int main(int argc, char** argv) {
  void* libraries[argc];
  printf("%s\n", dlsym(RTLD_DEFAULT, "GOMP_parallel") == NULL ? "no OpenMP" : "OpenMP");
  for (int i = 2; i < argc; ++i) {
    const int scope = i == 2 && strcmp(argv[1], "global") == 0 ? RTLD_GLOBAL : RTLD_LOCAL;
    libraries[i] = dlopen(argv[i], scope | (strcmp(argv[1], "now") == 0 ? RTLD_NOW : RTLD_LAZY));
    if (libraries[i] == NULL) return puts(dlerror()), 1;
  }
  for (int i = 2; i < argc; ++i) {
    printf("%d %d\n", call(libraries[i], "in_constructor"), call(libraries[i], "in_region"));
  }
}
