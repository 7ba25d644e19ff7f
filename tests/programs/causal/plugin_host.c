/* `plugin_host LIBRARY`: all the time goes to code that is loaded late, and twice. */
#include <dlfcn.h>
#include <monitor/trace.h>

int main(int argc, char** argv) {
  for (int load = 0; load < 2 && argc > 1; ++load) {
    void* const library = dlopen(argv[1], RTLD_NOW);
    if (library == 0) return 1;
    void (*const step)(long) = (void (*)(long))dlsym(library, "step");
    for (int i = 0; i < 250; ++i) {
      step(1000);
      MONITOR_PROGRESS("step");
    }
    dlclose(library);
  }
  return 0;
}
