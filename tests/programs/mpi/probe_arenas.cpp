// oneTBB makes and ends its workers, in arenas of changing size, while main polls.
#include <oneapi/tbb/global_control.h>
#include <oneapi/tbb/parallel_for.h>
#include <oneapi/tbb/task_arena.h>

#include "probe_while.h"

static void* resize_arenas(void* unused) {
  for (int round = 0; round < 20; ++round) {
    tbb::task_scheduler_handle scheduler{tbb::attach{}};
    {
      const int threads = 2 + round * 7 % 23;
      const tbb::global_control limit(tbb::global_control::max_allowed_parallelism, threads);
      tbb::task_arena(threads).execute(
          [] { tbb::parallel_for(0, 500, [](int) { run_region(); }); });
    }
    tbb::finalize(scheduler, std::nothrow);
  }
  return unused;
}

int main() { return probe_while(resize_arenas); }
