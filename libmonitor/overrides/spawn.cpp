// The ways to start another program in a new process. They stay as cheap as libc makes them: the
// parent gets pre_fork and post_fork, and the child's first callback is in its new image.
#include <alloca.h>
#include <spawn.h>
#include <unistd.h>

#include <cstdio>
#include <cstdlib>

#include "libmonitor/lifecycle/dispatch.hpp"
#include "libmonitor/lifecycle/fork.hpp"
#include "libmonitor/lifecycle/shell.hpp"
#include "libmonitor/lifecycle/signal_mask.hpp"
#include "libmonitor/lifecycle/unmonitored_environment.hpp"
#include "libmonitor/overrides/shim.hpp"

extern "C" FILE* _IO_popen(const char*, const char*);

namespace lifeline::core {
namespace {

// `start` returns the child's pid, or -1.
void around_spawn(auto start) {
  const Section section;
  ForkData* data = begin_fork();
  pid_t child = -1;
  {
    const InheritableSignals as_the_program_set_them;
    child = start();
  }
  end_fork_in_parent(data, child);
}

int spawns(auto call, pid_t* child, auto... rest) {
  pid_t unwanted = -1;
  if (child == nullptr) child = &unwanted;
  int error = 0;
  around_spawn([&] {
    error = call(child, rest...);
    return error == 0 ? *child : -1;
  });
  return error;
}

// How glibc has laid out popen's stream since 2.1. It offers no other way to the pid.
struct PipeStream {
  FILE stream;
  const void* operations;
  pid_t child;
};

FILE* opens_pipe(auto call, const char* command, const char* mode) {
  FILE* stream = nullptr;
  around_spawn([&] {
    stream = call(command, mode);
    return stream != nullptr ? reinterpret_cast<PipeStream*>(stream)->child : -1;
  });
  return stream;
}

int runs_command(auto call, const char* command) {
  if (getenv("MONITOR_NO_SYSTEM_OVERRIDE") != nullptr) return call(command);
  return run_shell(command, environ, true);
}

}  // namespace
}  // namespace lifeline::core

// clang-format off
LIFELINE_OVERRIDES(
  (system, 1, runs_command)
  (popen,  2, opens_pipe))
LIFELINE_SHARED_OVERRIDES((_IO_popen, 2, opens_pipe))

#if defined(__x86_64__) && !defined(MONITOR_STATIC)
// The old versions also run a script that lacks its #! line.
LIFELINE_VERSIONED_OVERRIDES(
  (posix_spawn,  6, LIFELINE_GLIBC_BASE, "@",  old_posix_spawn,  spawns)
  (posix_spawn,  6, "GLIBC_2.15",        "@@", new_posix_spawn,  spawns)
  (posix_spawnp, 6, LIFELINE_GLIBC_BASE, "@",  old_posix_spawnp, spawns)
  (posix_spawnp, 6, "GLIBC_2.15",        "@@", new_posix_spawnp, spawns))
#else
LIFELINE_SHIM(posix_spawn, 6, spawns)
LIFELINE_OVERRIDES((posix_spawnp, 6, spawns))
#endif
// clang-format on

LIFELINE_EXPORT int monitor_real_system(const char* command) {
  using namespace lifeline::core;
  if (!is_active()) return MONITOR_REAL(system)(command);
  void* space = alloca(UnmonitoredEnvironment::space_for(environ));
  return run_shell(command, UnmonitoredEnvironment(environ, space).get(), false);
}
