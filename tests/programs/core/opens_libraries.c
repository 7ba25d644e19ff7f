// dlopen uses this program's RUNPATH and $ORIGIN, and leaves its own error for dlerror.
#include "common.h"

#include <dlfcn.h>

static void try_opening(const char* name) {
  void* library = dlopen(name, RTLD_NOW);
  if (!library) {
    run_thread(idle, NULL);
    PRINT("%s\n", dlerror());
    return;
  }
  EXPECT(dlerror() == NULL && dlsym(library, "library_answer") != NULL);
  PRINT("closed: %d\n", dlclose(library));
}

int main(void) {
  try_opening("libcore-early.so");
  try_opening("$ORIGIN/libcore-early.so");
  try_opening("${ORIGIN}/../core/libcore-early.so");
  try_opening("libnot-installed.so");
}
