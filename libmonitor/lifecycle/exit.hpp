// How monitoring ends: begin_process_exit, the shootdown, fini_process.
#pragma once

#include "libmonitor/lifecycle/state.hpp"

namespace lifeline::core {

struct Exit {
  monitor_exit_info info;
  bool runs_handlers;

  static Exit with_handlers(int status) {
    return {{MONITOR_EXIT_NORMAL, status, nullptr}, !process.exit_handlers_spent};
  }
  static Exit at_once(int status) { return {{MONITOR_EXIT_NORMAL, status, nullptr}, false}; }
  static Exit by_signal(int signal) { return {{MONITOR_EXIT_SIGNAL, signal, nullptr}, false}; }
  static Exit by_exec(const char* path) { return {{MONITOR_EXIT_EXEC, 0, path}, false}; }
};

// Runs the callbacks of an exit, or waits for the thread that does. The caller then makes the real
// call in any case. Returns whether this call ran them.
bool end_process(const Exit& exit);

// Undoes an end_process that returned true.
void resume_after_failed_exec();

// libc may call exit where no override sees it. This puts the core ahead of the exit handlers that
// have been registered so far.
void expect_exit_inside_libc();

// The same when it is about to.
void before_exit_inside_libc(int status);

// For a fork child, in which no other thread goes on with the parent's exit.
void forget_exit_of_parent();

}  // namespace lifeline::core
