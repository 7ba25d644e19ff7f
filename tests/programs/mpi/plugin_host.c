/* Has no MPI itself: it runs the main of the library that its last argument names. */
#include <dlfcn.h>

int main(int argc, char** argv) {
  void* plugin = dlopen(argv[argc - 1], RTLD_NOW | RTLD_LOCAL);
  return ((int (*)(int, char**))dlsym(plugin, "main"))(argc, argv);
}
