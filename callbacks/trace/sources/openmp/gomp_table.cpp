// The entry points of libgomp that GCC's code calls. A row has the result, the name, its symbol
// version, the action, and the parameters' types.
#include <monitor/interpose.hpp>

#include "callbacks/trace/sources/openmp/gomp_tasks.hpp"
#include "callbacks/trace/sources/signature.hpp"

using namespace lifeline::trace::openmp;
using namespace lifeline::trace::openmp::gomp;

#ifdef MONITOR_STATIC

#define GOMP_SYMBOL(result, name, version, parameters)      \
  extern "C" [[gnu::weak]] result __real_##name parameters; \
  MONITOR_OVERRIDE(result, name, parameters)
#define GOMP_REAL(result, name, version, parameters) __real_##name

#else

// These are not default versions, so only code that was linked against a runtime finds them. A
// program that probes for OpenMP with dlsym or a weak reference gets the answer that it would bare.
#define GOMP_SYMBOL(result, name, version, parameters)                \
  __asm__(".symver monitor_versioned_" #name ", " #name "@" version); \
  MONITOR_DEFINE_SYMBOL_(result, name, parameters, "monitor_versioned_" #name)
#define GOMP_REAL(result, name, version, parameters) \
  reinterpret_cast<result(*) parameters>(binding.function(__COUNTER__ + 2, #name, version))

#endif

// The action is kept out of line, so that passing a call on is a jump, and LLVM's runtime sees the
// program's return address.
#define GOMP_WRAPPER(result, name, version, action, parameters, ...)                            \
  GOMP_SYMBOL(result, name, version, parameters) {                                              \
    const void* const site = site_of(__builtin_return_address(0) __VA_OPT__(, ) __VA_ARGS__);   \
    const Binding& binding = binding_for(site);                                                 \
    const auto real = GOMP_REAL(result, name, version, parameters);                             \
    Thread* const thread = binding.has_ompt() ? nullptr : current_thread();                     \
    if (thread == nullptr) return real(__VA_ARGS__);                                            \
    const auto act = [](Thread & self, const Binding& bound, const void* at, auto... arguments) \
        __attribute__((noinline)) {                                                             \
      return action(call_at(self, bound, at), arguments...);                                    \
    };                                                                                          \
    return act(*thread, binding, site, real __VA_OPT__(, ) __VA_ARGS__);                        \
  }
#define GOMP(result, name, version, action, ...)                                  \
  GOMP_WRAPPER(result, name, version, action, (LIFELINE_PARAMETERS(__VA_ARGS__)), \
               LIFELINE_ARGUMENTS(__VA_ARGS__))
#define GOMP_PLAIN(result, name, version, action) GOMP_WRAPPER(result, name, version, action, ())

// Bounds are long or unsigned long long, and both are passed as this.
using Count = long;
#define TEAM Body, void*, unsigned
#define BOUNDS Count, Count, Count
#define CHUNK Count*, Count*
#define REDUCTIONS void*, void*
#define TASK Body, void*, Copy, long, long

// clang-format off
GOMP(void, GOMP_parallel, "GOMP_4.0", parallel, TEAM, unsigned)
GOMP(unsigned, GOMP_parallel_reductions, "GOMP_5.0", parallel_with_reductions, TEAM, unsigned)
GOMP(void, GOMP_parallel_sections, "GOMP_4.0", parallel<&sections>, TEAM, unsigned, unsigned)
GOMP(void, GOMP_parallel_start, "GOMP_1.0", start_parallel, TEAM)
GOMP(void, GOMP_parallel_sections_start, "GOMP_1.0", start_parallel<&sections>, TEAM, unsigned)
GOMP_PLAIN(void, GOMP_parallel_end, "GOMP_1.0", finish_parallel)

// The rows below are for one schedule. `...` is BOUNDS, and a chunk size if the schedule has one.
#define LOOPS(schedule, version, ull_version, parallel_version, ...) \
  GOMP(bool, GOMP_loop_##schedule##_start, version, workshare<&loops>, __VA_ARGS__, CHUNK) \
  GOMP(bool, GOMP_loop_ull_##schedule##_start, ull_version, workshare<&loops>, bool, __VA_ARGS__, CHUNK) \
  GOMP(void, GOMP_parallel_loop_##schedule, parallel_version, parallel<&loops>, TEAM, __VA_ARGS__, unsigned)
#define ORDERED_LOOPS(schedule, ...) \
  GOMP(bool, GOMP_loop_ordered_##schedule##_start, "GOMP_1.0", workshare<&loops>, __VA_ARGS__, CHUNK) \
  GOMP(bool, GOMP_loop_ull_ordered_##schedule##_start, "GOMP_2.0", workshare<&loops>, bool, __VA_ARGS__, CHUNK)
#define FIRST_LOOPS(schedule, ...) \
  LOOPS(schedule, "GOMP_1.0", "GOMP_2.0", "GOMP_4.0", __VA_ARGS__) \
  ORDERED_LOOPS(schedule, __VA_ARGS__) \
  GOMP(void, GOMP_parallel_loop_##schedule##_start, "GOMP_1.0", start_parallel<&loops>, TEAM, __VA_ARGS__)
// Here `...` is what follows the nest's sizes.
#define DOACROSS_LOOPS(start, version, ...) \
  GOMP(bool, GOMP_loop_doacross_##start, version, workshare<&loops>, unsigned, Count*, __VA_ARGS__) \
  GOMP(bool, GOMP_loop_ull_doacross_##start, version, workshare<&loops>, unsigned, Count*, __VA_ARGS__)

FIRST_LOOPS(static, BOUNDS, Count)
FIRST_LOOPS(dynamic, BOUNDS, Count)
FIRST_LOOPS(guided, BOUNDS, Count)
FIRST_LOOPS(runtime, BOUNDS)
LOOPS(nonmonotonic_dynamic, "GOMP_4.5", "GOMP_4.5", "GOMP_4.5", BOUNDS, Count)
LOOPS(nonmonotonic_guided, "GOMP_4.5", "GOMP_4.5", "GOMP_4.5", BOUNDS, Count)
LOOPS(nonmonotonic_runtime, "GOMP_5.0", "GOMP_5.0", "GOMP_5.0", BOUNDS)
LOOPS(maybe_nonmonotonic_runtime, "GOMP_5.0", "GOMP_5.0", "GOMP_5.0", BOUNDS)
DOACROSS_LOOPS(static_start, "GOMP_4.5", Count, CHUNK)
DOACROSS_LOOPS(dynamic_start, "GOMP_4.5", Count, CHUNK)
DOACROSS_LOOPS(guided_start, "GOMP_4.5", Count, CHUNK)
DOACROSS_LOOPS(runtime_start, "GOMP_4.5", CHUNK)
DOACROSS_LOOPS(start, "GOMP_5.0", long, Count, CHUNK, REDUCTIONS)
GOMP(bool, GOMP_loop_start, "GOMP_5.0", workshare<&loops>, BOUNDS, long, Count, CHUNK, REDUCTIONS)
GOMP(bool, GOMP_loop_ordered_start, "GOMP_5.0", workshare<&loops>, BOUNDS, long, Count, CHUNK, REDUCTIONS)
GOMP(bool, GOMP_loop_ull_start, "GOMP_5.0", workshare<&loops>, bool, BOUNDS, long, Count, CHUNK, REDUCTIONS)
GOMP(bool, GOMP_loop_ull_ordered_start, "GOMP_5.0", workshare<&loops>, bool, BOUNDS, long, Count, CHUNK, REDUCTIONS)
GOMP_PLAIN(void, GOMP_loop_end, "GOMP_1.0", barrier)
GOMP_PLAIN(bool, GOMP_loop_end_cancel, "GOMP_4.0", barrier)
GOMP_PLAIN(void, GOMP_loop_end_nowait, "GOMP_1.0", finish_workshare)

GOMP(unsigned, GOMP_sections_start, "GOMP_1.0", workshare<&sections>, unsigned)
GOMP(unsigned, GOMP_sections2_start, "GOMP_5.0", workshare<&sections>, unsigned, REDUCTIONS)
GOMP_PLAIN(void, GOMP_sections_end, "GOMP_1.0", barrier)
GOMP_PLAIN(bool, GOMP_sections_end_cancel, "GOMP_4.0", barrier)
GOMP_PLAIN(void, GOMP_sections_end_nowait, "GOMP_1.0", finish_workshare)

GOMP_PLAIN(void, GOMP_barrier, "GOMP_1.0", barrier)
GOMP_PLAIN(bool, GOMP_barrier_cancel, "GOMP_4.0", barrier)
GOMP_PLAIN(void*, GOMP_single_copy_start, "GOMP_1.0", barrier)
GOMP(void, GOMP_single_copy_end, "GOMP_1.0", barrier, void*)
GOMP_PLAIN(void, GOMP_ordered_start, "GOMP_1.0", wait<&ordered_waits>)
GOMP_PLAIN(void, GOMP_ordered_end, "GOMP_1.0", wake)

GOMP(void, GOMP_task, "GOMP_2.0", task, TASK, bool, unsigned, void*, int, void*)
GOMP(void, GOMP_taskloop, "GOMP_4.5", taskloop, TASK, unsigned, Count, int, BOUNDS)
GOMP(void, GOMP_taskloop_ull, "GOMP_4.5", taskloop, TASK, unsigned, Count, int, BOUNDS)
GOMP_PLAIN(void, GOMP_taskwait, "GOMP_2.0", wait<&taskwaits>)
GOMP(void, GOMP_taskwait_depend, "GOMP_5.0", wait<&taskwaits>, void*)
GOMP_PLAIN(void, GOMP_taskgroup_end, "GOMP_4.0", wait<&taskgroups>)

GOMP_PLAIN(void, GOMP_critical_start, "GOMP_1.0", enter_critical)
GOMP_PLAIN(void, GOMP_critical_end, "GOMP_1.0", leave_critical)
GOMP(void, GOMP_critical_name_start, "GOMP_1.0", enter_critical, void*)
GOMP(void, GOMP_critical_name_end, "GOMP_1.0", leave_critical, void*)

#define LOCKS(lock) \
  GOMP(void, omp_set_##lock, "OMP_3.0", set_lock, void*) \
  GOMP(int, omp_test_##lock, "OMP_3.0", test_lock, void*) \
  GOMP(void, omp_unset_##lock, "OMP_3.0", unset_lock, void*)

LOCKS(lock)
LOCKS(nest_lock)
LOCKS(lock_)  // Fortran's.
LOCKS(nest_lock_)
// clang-format on

static_assert(__COUNTER__ + 2 <= Binding::max_functions);
