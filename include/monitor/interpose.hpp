// Wraps a function of libc or any other library:
//
//   MONITOR_INTERPOSE(int, close, (int fd)) {
//     ++closes;
//     return MONITOR_REAL(close)(fd);
//   }
//
// Use it outside any namespace. In a shared library it defines `close`. With -DMONITOR_STATIC it
// defines `__wrap_close`, which monitor-link finds by itself.
#pragma once

#include <monitor/client.h>

#pragma GCC visibility push(hidden)
namespace monitor::detail {

// Finds the next definition at the first call, which may precede every constructor.
template <class Function>
Function* next(Function*& cache, const char* name, const char* version) {
  Function* found = __atomic_load_n(&cache, __ATOMIC_RELAXED);
  if (__builtin_expect(found == nullptr, 0)) {
    found = reinterpret_cast<Function*>(monitor_next_function(&cache, name, version));
    __atomic_store_n(&cache, found, __ATOMIC_RELAXED);
  }
  return found;
}

}  // namespace monitor::detail
#pragma GCC visibility pop

// The function that an override wraps. Null if no loaded library defines it.
#define MONITOR_REAL(name) (monitor_next_##name())

// Makes MONITOR_REAL(id) look up `symbol`, of the function type given last, at run time.
#define MONITOR_DECLARE_NEXT_(id, symbol, version, ...)                   \
  __attribute__((visibility("hidden"))) inline auto monitor_next_##id() { \
    using Function = __VA_ARGS__;                                         \
    static Function* cache;                                               \
    return monitor::detail::next(cache, symbol, version);                 \
  }

// The C++ name differs from the symbol, so that the library's own declaration cannot clash.
#define MONITOR_DEFINE_SYMBOL_(result, id, parameters, symbol) \
  extern "C" __attribute__((visibility("default")))            \
  result monitor_override_##id parameters __asm__(symbol);     \
  result monitor_override_##id parameters

#ifdef MONITOR_STATIC

// One link has one __wrap_NAME. The core's is weak and also goes by monitor_core_NAME, so a client
// that wraps the same function runs ahead of the core, as it does when preloaded.
#define MONITOR_DECLARE_REAL(result, name, parameters)                           \
  extern "C" result __real_##name parameters;                                    \
  extern "C" __attribute__((weak)) result monitor_core_##name parameters;        \
  __attribute__((visibility("hidden"))) inline auto monitor_next_##name() {      \
    return monitor_core_##name != nullptr ? monitor_core_##name : __real_##name; \
  }
#define MONITOR_OVERRIDE(result, name, parameters) \
  MONITOR_DEFINE_SYMBOL_(result, name, parameters, "__wrap_" #name)

#else

// Declares MONITOR_REAL(name) alone; may stand in a header.
#define MONITOR_DECLARE_REAL(result, name, parameters) \
  MONITOR_DECLARE_NEXT_(name, #name, nullptr, result parameters)

// Begins the definition of an override whose MONITOR_DECLARE_REAL stands elsewhere.
#define MONITOR_OVERRIDE(result, name, parameters) \
  MONITOR_DEFINE_SYMBOL_(result, name, parameters, #name)

// Wraps one symbol version of a function whose versions differ; the real one is MONITOR_REAL(id).
// `at` is "@@" for the default version and "@" for an old one. Wrap every version, and name each in
// the library's version script, which also hides monitor_versioned_*. A static link has no
// versions.
#define MONITOR_INTERPOSE_VERSION(result, name, parameters, id, at, version) \
  MONITOR_DECLARE_NEXT_(id, #name, version, result parameters)               \
  __asm__(".symver monitor_versioned_" #id ", " #name at version);           \
  MONITOR_DEFINE_SYMBOL_(result, id, parameters, "monitor_versioned_" #id)

#endif

#define MONITOR_INTERPOSE(result, name, parameters) \
  MONITOR_DECLARE_REAL(result, name, parameters)    \
  MONITOR_OVERRIDE(result, name, parameters)
