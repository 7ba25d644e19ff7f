/* Preloaded, this gets software events out of PAPI on a processor that libpfm4 does not know. PAPI
 * wants to have seen a core PMU, so libpfm4 is first made to believe in one. */
#include <dlfcn.h>
#include <stdlib.h>

__attribute__((constructor)) static void force_pmu(void) {
  void* const pfm = dlopen("libpfm.so.4", RTLD_NOW);
  if (pfm == NULL) return;
  setenv("LIBPFM_FORCE_PMU", "skl", 1);
  ((int (*)(void))dlsym(pfm, "pfm_initialize"))();
  ((void (*)(void))dlsym(pfm, "pfm_terminate"))();
  setenv("LIBPFM_FORCE_PMU", "perf", 1);
}
