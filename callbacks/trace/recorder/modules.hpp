// The executable and the libraries, so that addresses can be named after the run.
#pragma once

#include <atomic>

#include "callbacks/trace/format/records/process.hpp"

namespace lifeline::trace {

// Never moves or goes away, so any signal handler may walk the list.
struct Module {
  format::ModuleLoad load;       // Its texts end in a zero byte.
  format::Address unwind_index;  // Its PT_GNU_EH_FRAME, or 0.
  std::atomic<bool> loaded;
  const Module* next;
};

// Newest first. Unloaded modules may be among them.
const Module* first_module();

// The loaded module whose code holds this address, or null.
const Module* module_at(format::Address address);

// Catches up with the loader, which also loads libraries that no dlopen override sees. It takes the
// loader's list lock, so keep it out of asynchronous signal handlers. True if anything changed.
bool refresh_modules();

// The rest is the recorder's own.

// Calls of dlclose under way. Meanwhile an address may change hands at any moment.
[[gnu::visibility("hidden")]] inline constinit std::atomic<int> modules_closing{0};
// Since the sources were last told.
[[gnu::visibility("hidden")]] inline constinit std::atomic<bool> modules_changed{false};

void repeat_modules();  // In a fork child's file.

}  // namespace lifeline::trace
