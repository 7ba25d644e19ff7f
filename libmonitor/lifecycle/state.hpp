// What the core knows about the process and about the calling thread.
#pragma once

#include <monitor/client.h>

#include <atomic>
#include <cstdint>

#include "libmonitor/sys/arena.hpp"
#include "libmonitor/sys/diagnostics.hpp"
#include "libmonitor/sys/signal_mask.hpp"

#pragma GCC visibility push(hidden)
namespace lifeline::core {

#ifdef MONITOR_STATIC
inline constexpr bool is_archive = true;
#else
inline constexpr bool is_archive = false;
#endif

// In order. Only a failed exec goes back, from `ended` to `running`.
enum class Phase {
  fresh,       // before init_process
  running,     // from the start of init_process
  exit_begun,  // begin_process_exit: new threads go unmonitored
  shootdown,   // each thread is due its fini_thread
  ended,       // after fini_process
};

using Main = int(int, char**, char**);

struct Process {
  [[no_unique_address]] sys::Arena arena;
  std::atomic<Phase> phase{Phase::fresh};
  pid_t pid = 0;
  std::atomic<bool> threaded{false};
  bool debug = false;
  // A vfork child has called exit, and libc runs each exit handler only once.
  std::atomic<bool> exit_handlers_spent{false};
  Main* main = nullptr;
  int argc = 0;
  char** argv = nullptr;
};

struct Thread;
struct Creation;
struct Fork;

// glibc takes this out of every thread's stack, so it stays a few words.
struct Local {
  Thread* thread;      // null on an unmonitored thread
  Creation* creation;  // the pthread_create in progress
  Fork* fork;          // and the fork
  // The clients' signals that the program believes it has blocked.
  sys::SignalBits hidden_mask;
  // Signals handled so far. A wait compares them to learn who cut it short.
  uint16_t own_signals;
  uint16_t program_signals;
  uint8_t section_depth;
  uint8_t callback_depth;
  uint8_t deferred_fatal_signal;
  uint8_t end;  // a monitor_thread_end, once known
  bool shootdown_blocked;
  bool new_threads_disabled;
  bool ignored;
  bool ends_process;
  bool in_client_handler;
};

extern constinit Process process;
extern constinit thread_local Local local;

// False in a child that came without fork callbacks: of vfork, which shares our memory, or of a raw
// system call. There the core changes no state and calls no client.
inline bool is_own_process() { return sys::process_id() == process.pid; }

template <class... Parts>
void debug(Parts... parts) {
  if (process.debug) sys::say("monitor ", sys::process_id(), "/", sys::thread_id(), ": ", parts...);
}

}  // namespace lifeline::core
#pragma GCC visibility pop

#define LIFELINE_EXPORT extern "C" __attribute__((visibility("default")))
