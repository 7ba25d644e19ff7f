// How monitoring begins. Any entry point may be the first one called, so each step is lazy.
#pragma once

#include "libmonitor/lifecycle/state.hpp"

#pragma GCC visibility push(hidden)
namespace lifeline::core {

enum class Role { unknown, bystander, monitor };
extern constinit std::atomic<Role> role;

bool boot();

// Whether this core monitors the process. If not, overrides only pass calls on. The first call sets
// the core up; it allocates nothing and calls no client.
inline bool is_active() { return role.load(std::memory_order_acquire) == Role::monitor || boot(); }

// init_library, unless it has run.
void open_library();

// fini_library, if it is owed. Not for a foreign child.
void close_library();

// After close_library and a failed exec: init_library again.
void reopen_library();

// init_process, unless it has begun. Only the main thread can begin it.
void begin_process();

// Calls each client's init_process with its entry of `data`, which may be null.
void init_clients(void* const* data);

}  // namespace lifeline::core
#pragma GCC visibility pop
