// One thread's way from init_thread to fini_thread. Every function here acts on the calling thread.
#pragma once

#include "libmonitor/lifecycle/registry.hpp"

namespace lifeline::core {

// is_own_process for the start and end of threads, where a system call would show in the cost. It
// does not tell a vfork child, which does neither.
bool has_own_memory();

// Makes the caller the main thread, number 0, of a process in which it is the only monitored one.
void become_main_thread();

// Gives main each client's process data as its own.
void share_process_data();

// A thread counts from its creation, so that its creator is never taken for the last one.
void count_threads(int change);

// Takes the slot and runs init_thread, unless the shootdown has begun.
void begin_thread(Thread* thread);

// Runs fini_thread if it is owed. The thread keeps its slot.
void finish_thread(monitor_thread_end end);

// For a thread that exits or jumps out of its own init_thread or fini_thread.
void forsake_callback();

// At the thread's end: runs fini_thread if it is owed, and gives the slot back.
void leave_thread(monitor_thread_end end);

// Brings the thread in line with the process: fini_thread in a shootdown, init_thread again after a
// failed exec.
void follow_process();

}  // namespace lifeline::core
