// Finds the runtime that a caller of GOMP_ functions would have reached without us. A process can
// hold several: Python packages each bring their own copy of libgomp. Sending one's parallel region
// to another's copy would make omp_get_thread_num, which we do not wrap, 0 on every thread.
#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>

namespace lifeline::trace::openmp {

// A module, and its runtime.
struct Binding {
  static constexpr size_t max_functions = 104;

  // LLVM's runtime also has the GOMP_ functions, but reports through OMPT.
  bool has_ompt() const;
  int thread_number() const;
  int team_size() const;

#ifndef MONITOR_STATIC
  // `index` is the wrapper's own, from 2 up.
  void* function(size_t index, const char* name, const char* version) const {
    void* const known = functions[index].load(std::memory_order_relaxed);
    return known != nullptr ? known : resolve(index, name, version);
  }
  void* resolve(size_t index, const char* name, const char* version) const;

  bool holds(const void* code) const;

  std::atomic<unsigned> generation;  // Written last; the rest is good while this is current.
  uintptr_t begin;
  std::atomic<size_t> size;
  std::atomic<const void*> predecessor;  // The runtime is the first one loaded after this address.
  std::atomic<bool> calls_runtime;
  std::atomic<bool> llvm;
  Binding* next;
  mutable std::atomic<void*> functions[max_functions];
#endif
};

#ifdef MONITOR_STATIC

// A link has one runtime.
extern "C" [[gnu::weak]] void __kmpc_fork_call();
extern "C" [[gnu::weak]] int omp_get_thread_num();
extern "C" [[gnu::weak]] int omp_get_num_threads();

inline bool Binding::has_ompt() const { return __kmpc_fork_call != nullptr; }
inline int Binding::thread_number() const { return omp_get_thread_num(); }
inline int Binding::team_size() const { return omp_get_num_threads(); }

inline const Binding& binding_for(const void*) {
  static constexpr Binding only;
  return only;
}

inline void continue_with(const Binding&) {}

#else

// Counts the unloadings of libraries, from 1.
[[gnu::visibility("hidden")]] inline constinit std::atomic<unsigned> current_generation{1};
[[gnu::visibility("hidden")]] inline constinit thread_local const Binding* last_binding = nullptr;

inline bool Binding::holds(const void* code) const {
  return generation == current_generation.load(std::memory_order_relaxed) &&
         reinterpret_cast<uintptr_t>(code) - begin < size.load(std::memory_order_relaxed);
}

inline bool Binding::has_ompt() const { return llvm.load(std::memory_order_relaxed); }

inline int Binding::thread_number() const {
  return reinterpret_cast<int (*)()>(function(0, "omp_get_thread_num", "OMP_1.0"))();
}

inline int Binding::team_size() const {
  return reinterpret_cast<int (*)()>(function(1, "omp_get_num_threads", "OMP_1.0"))();
}

const Binding& find_binding(const void* code);

inline const Binding& binding_for(const void* code) {
  const Binding* const last = last_binding;
  return last != nullptr && last->holds(code) ? *last : find_binding(code);
}

// A tail call returns to a module that may have no runtime, such as ours. Then this one is taken.
inline void continue_with(const Binding& binding) { last_binding = &binding; }

#endif

}  // namespace lifeline::trace::openmp
