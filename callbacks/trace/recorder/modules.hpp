// The executable and the libraries, so that addresses can be named after the run.
#pragma once

#include <atomic>

#include "callbacks/trace/format/records/process.hpp"

namespace lifeline::trace {

// Never moves or goes away, so any signal handler may walk the list.
struct Module {
  format::ModuleLoad load;  // Its texts end in a zero byte.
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

}  // namespace lifeline::trace
