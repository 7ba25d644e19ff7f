/* One thread keeps the tracer searching the loader's list, with functions that are in no library.
 * Meanwhile main forks children that load the library given. */
#include <dlfcn.h>
#include <stdatomic.h>

#include "support.h"

void __cyg_profile_func_enter(void* function, void* site);
void __cyg_profile_func_exit(void* function, void* site);

static atomic_int done;

static void* call_generated_code(void* unused) {
  for (long address = 1; address < 10000; ++address) {
    __cyg_profile_func_enter((void*)address, NULL);
    __cyg_profile_func_exit((void*)address, NULL);
  }
  done = 1;
  return unused;
}

int main(int argc, char** argv) {
  CHECK(argc == 2);
  const pthread_t thread = start_thread(call_generated_code, NULL);
  for (int i = 0; i < 50 && !done; ++i) {
    const pid_t child = fork();
    if (child == 0) _exit(dlopen(argv[1], RTLD_NOW) == NULL);
    await_success(child);
  }
  pthread_join(thread, NULL);
}
