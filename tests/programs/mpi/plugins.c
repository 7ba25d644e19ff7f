/* plugins together|in-turn PLUGIN...: runs the main of each plugin, in a scope of its own, and
 * prints what it returns. Either all are opened first, or each is closed before the next. */
#include <dlfcn.h>
#include <stdio.h>
#include <string.h>

int main(int argc, char** argv) {
  const int together = strcmp(argv[1], "together") == 0;
  for (int i = 2; together && i < argc; ++i) dlopen(argv[i], RTLD_LAZY | RTLD_LOCAL);
  for (int i = 2; i < argc; ++i) {
    void* plugin = dlopen(argv[i], RTLD_NOW | RTLD_LOCAL);
    if (dlerror() != NULL) return 1;
    printf("returned %d;", ((int (*)(int, char**))dlsym(plugin, "main"))(1, argv));
    dlclose(plugin);
  }
}
