// Prints a line for each event in the life of a process.
#include <monitor/client.hpp>

#include "print.h"

struct EventLog {
  void init_process(int argc, char** argv) { log("init_process", argc > 0 ? argv[0] : ""); }
  void fini_process(int how) {
    log("fini_process", how == MONITOR_EXIT_NORMAL ? "exit"
                        : how == MONITOR_EXIT_EXEC ? "exec"
                                                   : "signal");
  }

  void init_thread() { log("init_thread"); }
  void fini_thread() { log("fini_thread"); }

  void pre_fork() { log("pre_fork"); }
  void post_fork(pid_t child) { log("post_fork", child < 0 ? "failed" : ""); }

  void pre_dlopen(const char* path, int /*flags*/) { log("dlopen", path != nullptr ? path : ""); }
  void dlclose() { log("dlclose"); }

  void init_mpi() { log("init_mpi"); }
  void fini_mpi() { log("fini_mpi"); }

  static void log(const char* event, const char* detail = "") {
    print("[%d.%d] %s%s%s\n", getpid(), monitor_get_thread_num(), event, *detail != 0 ? " " : "",
          detail);
  }
};

MONITOR_REGISTER(EventLog);
