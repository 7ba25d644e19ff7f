// replaced_library PLUGIN...: runs one after another, most likely at the same address.
#include <dlfcn.h>

#include "work.h"

int main(int argc, char** argv) {
  for (int i = 1; i < argc; ++i) {
    void* const plugin = dlopen(argv[i], RTLD_NOW);
    if (plugin == NULL) return 1;
    void (*const run)(long) = (void (*)(long))dlsym(plugin, "run");
    FOR_CPU_MS(100) run(1000000);
    dlclose(plugin);
  }
}
