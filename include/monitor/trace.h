/* Annotations for Lifeline's tracer, for C and C++.
 *
 * A program needs no library to link with, and untraced each annotation costs one branch. They work
 * on any thread, in signal handlers, and before and after main.
 *
 *   MONITOR_TRACE_BEGIN("solve"); ... MONITOR_TRACE_END("solve");   a region
 *   MONITOR_TRACE_SCOPE("solve");            a region that ends with the enclosing block
 *   MONITOR_TRACE_VALUE("queue", n);         an integer that changes over time
 *   MONITOR_TRACE_PAUSE(); MONITOR_TRACE_RESUME();                  for all threads of the process
 *   MONITOR_PROGRESS("request");             a unit of work is done
 *   MONITOR_LATENCY_BEGIN("reply"); ... MONITOR_LATENCY_END("reply");   maybe on another thread
 *
 * A name is any C string. A literal is looked up once; a name made at run time is looked up on each
 * call, and its buffer is free afterwards. Untraced, arguments are not evaluated.
 */
#ifndef MONITOR_TRACE_H
#define MONITOR_TRACE_H

#define MONITOR_TRACE_BEGIN(name) MONITOR_TRACE_NAMED_(MONITOR_TRACE_BEGIN_, name, 0)
#define MONITOR_TRACE_END(name) MONITOR_TRACE_NAMED_(MONITOR_TRACE_END_, name, 0)
#define MONITOR_TRACE_SCOPE(name) MONITOR_TRACE_SCOPE_(name, __COUNTER__)
#define MONITOR_TRACE_VALUE(name, value) MONITOR_TRACE_NAMED_(MONITOR_TRACE_VALUE_, name, value)
#define MONITOR_TRACE_PAUSE() MONITOR_TRACE_NAMED_(MONITOR_TRACE_PAUSE_, "", 0)
#define MONITOR_TRACE_RESUME() MONITOR_TRACE_NAMED_(MONITOR_TRACE_RESUME_, "", 0)
#define MONITOR_PROGRESS(name) MONITOR_TRACE_NAMED_(MONITOR_TRACE_PROGRESS_, name, 0)
#define MONITOR_LATENCY_BEGIN(name) MONITOR_TRACE_NAMED_(MONITOR_TRACE_LATENCY_BEGIN_, name, 0)
#define MONITOR_LATENCY_END(name) MONITOR_TRACE_NAMED_(MONITOR_TRACE_LATENCY_END_, name, 0)

/* The rest is the binary interface between an annotated program and the tracer. */

#include <stdint.h>

/* This is C89, and must be quiet under whatever warnings the program enables. */
#pragma GCC system_header

#ifdef __cplusplus
extern "C" {
#endif

enum {
  MONITOR_TRACE_BEGIN_ = 1,
  MONITOR_TRACE_END_,
  MONITOR_TRACE_VALUE_,
  MONITOR_TRACE_PAUSE_,
  MONITOR_TRACE_RESUME_,
  MONITOR_TRACE_PROGRESS_,
  MONITOR_TRACE_LATENCY_BEGIN_,
  MONITOR_TRACE_LATENCY_END_
};

/* Returns the name's id, and keeps it in `*id` for next time unless `id` is null. */
typedef unsigned monitor_trace_entry_(unsigned what, const char* name, unsigned* id, int64_t value);

/* The tracer is found through a libc function that it replaces: asked for the absolute value that
 * does not exist, libc gives the argument back and the tracer gives its entry point. A weak
 * reference would be null for good in a program that is not position-independent, and dlsym is
 * unsafe in a signal handler. */
int64_t monitor_trace_ask_(int64_t key) __asm__("imaxabs");
#define MONITOR_TRACE_KEY_ (-__INT64_MAX__ - 1)

#define MONITOR_TRACE_LOCAL_ static __inline__ __attribute__((unused, no_instrument_function))
#define MONITOR_TRACE_ENTRY_() __atomic_load_n(&monitor_trace_entry_point_, __ATOMIC_RELAXED)

MONITOR_TRACE_LOCAL_ unsigned monitor_trace_connect_(unsigned, const char*, unsigned*, int64_t);

static monitor_trace_entry_* monitor_trace_entry_point_ = monitor_trace_connect_;

MONITOR_TRACE_LOCAL_ unsigned monitor_trace_connect_(unsigned what, const char* name, unsigned* id,
                                                     int64_t value) {
  const volatile int64_t key = MONITOR_TRACE_KEY_;
  const int64_t answer = monitor_trace_ask_(key);
  monitor_trace_entry_* const entry = answer > 0 ? (monitor_trace_entry_*)answer : 0;
  __atomic_store_n(&monitor_trace_entry_point_, entry, __ATOMIC_RELAXED);
  return entry ? entry(what, name, id, value) : 0;
}

MONITOR_TRACE_LOCAL_ void monitor_trace_end_scope_(unsigned* id) {
  if (__builtin_expect(*id != 0, 0)) MONITOR_TRACE_ENTRY_()(MONITOR_TRACE_END_, "", id, 0);
}

#ifdef __cplusplus
}
#endif

/* Only a name that is spelled as a literal is sure to be the same each time. */
#define MONITOR_TRACE_CALL_(what, name, id, value)                                             \
  __extension__({                                                                              \
    monitor_trace_entry_* const monitor_trace_to_ = MONITOR_TRACE_ENTRY_();                    \
    __builtin_expect(!monitor_trace_to_, 1)                                                    \
        ? 0U                                                                                   \
        : monitor_trace_to_(what, name, *#name == '"' && __builtin_constant_p(name) ? &id : 0, \
                            (int64_t)(value));                                                 \
  })

#define MONITOR_TRACE_NAMED_(what, name, value)                      \
  do {                                                               \
    static unsigned monitor_trace_id_;                               \
    (void)MONITOR_TRACE_CALL_(what, name, monitor_trace_id_, value); \
  } while (0)

#define MONITOR_TRACE_SCOPE_(name, number) MONITOR_TRACE_NUMBERED_SCOPE_(name, number)
#define MONITOR_TRACE_NUMBERED_SCOPE_(name, number)                \
  static unsigned monitor_trace_id_##number;                       \
  unsigned monitor_trace_scope_##number                            \
      __attribute__((cleanup(monitor_trace_end_scope_), unused)) = \
          MONITOR_TRACE_CALL_(MONITOR_TRACE_BEGIN_, name, monitor_trace_id_##number, 0)

#endif
