// A C++ client that counts each thread's calls of usleep, which the core wraps as well.
#include "../common.h"

#include <monitor/client.hpp>
#include <monitor/interpose.hpp>

struct Sleeps {
  struct Thread {
    long count = 1000;
    ~Thread() { log_event("state_destroyed", count); }
  };

  void init_process() { log_event("typed_begins", constructed); }
  static void init_thread(Thread& thread) { thread.count -= 1000; }
  static void fini_thread(const Thread& thread) { log_event("sleeps", thread.count); }
  static void fini_process(int how) { log_event("typed_ends", how); }

  long constructed = 42;
};
MONITOR_REGISTER(Sleeps);

MONITOR_INTERPOSE(int, usleep, (useconds_t microseconds)) {
  if (auto* thread = monitor::thread_state<Sleeps>()) ++thread->count;
  return MONITOR_REAL(usleep)(microseconds);
}
