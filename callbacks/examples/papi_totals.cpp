// Prints each thread's total of the PAPI event that PAPI_EVENT names, or of instructions.
#include <papi.h>
#include <sys/syscall.h>

#include <cstdlib>
#include <monitor/client.hpp>

#include "print.h"

struct PapiTotals {
  struct Thread {
    int set = PAPI_NULL;
    bool counting = false;
  };

  // Also runs in a fork child, which must start afresh: stopping the sets that it inherited would
  // freeze the parent's.
  void init_process() {
    if (const char* chosen = std::getenv("PAPI_EVENT")) name = chosen;
    // PAPI cuts a thread's id to an int, which rules out pthread_self. Looking up a name is not
    // safe from several threads, so that happens here.
    ready = check(PAPI_library_init(PAPI_VER_CURRENT)) &&
            check(PAPI_thread_init([]() -> unsigned long { return syscall(SYS_gettid); })) &&
            check(PAPI_event_name_to_code(name, &event));
  }

  // PAPI needs more stack than the smallest threads have.
  size_t reset_stacksize(size_t size) { return size + 64 * 1024; }

  void init_thread(Thread& thread) {
    thread.counting = ready && check(PAPI_create_eventset(&thread.set)) &&
                      check(PAPI_add_event(thread.set, event)) && check(PAPI_start(thread.set));
  }

  void fini_thread(Thread& thread) {
    long long total = 0;
    if (!thread.counting || !check(PAPI_stop(thread.set, &total))) return;
    print("[%d.%d] %s %lld\n", getpid(), monitor_get_thread_num(), name, total);

    // Cleaning up allocates, and a process's end can bring us here in a signal handler.
    monitor_exit_info ending{};
    if (monitor_get_exit_info(&ending) == 0) return;
    PAPI_cleanup_eventset(thread.set);
    PAPI_destroy_eventset(&thread.set);
    PAPI_unregister_thread();
  }

  [[nodiscard]] bool check(int status) const {
    if (status < 0) print("cannot count %s: %s\n", name, PAPI_strerror(status));
    return status >= 0;
  }

  const char* name = "PAPI_TOT_INS";
  int event = 0;
  bool ready = false;
};

MONITOR_REGISTER(PapiTotals);
