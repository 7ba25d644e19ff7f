// The ways to start another program in a new process. They stay as cheap as libc makes them: the
// parent gets pre_fork and post_fork, and the child's first callback is in its new image.
#include <alloca.h>
#include <spawn.h>
#include <unistd.h>
#include <wordexp.h>

#include <cstdio>
#include <cstdlib>

#include "libmonitor/lifecycle/dispatch.hpp"
#include "libmonitor/lifecycle/fork.hpp"
#include "libmonitor/lifecycle/shell.hpp"
#include "libmonitor/lifecycle/signal_mask.hpp"
#include "libmonitor/lifecycle/unmonitored_environment.hpp"
#include "libmonitor/overrides/shim.hpp"

extern "C" FILE* _IO_popen(const char*, const char*);
#if !__GLIBC_PREREQ(2, 39)
extern "C" decltype(posix_spawn) pidfd_spawn, pidfd_spawnp;
#endif
#ifndef MONITOR_STATIC
LIFELINE_DECLARE_REAL_AS(pidfd_getpid, pid_t(int))
#endif

namespace lifeline::core {
namespace {

// `start` returns the child's pid, or -1.
void around_spawn(auto start) {
  Fork fork;
  const InheritableSignals as_the_program_set_them;
  const sys::IfLeft left([&] { as_the_program_set_them.give_up(); });
  fork.child = start();
}

int spawns(auto call, pid_t* child, auto... rest) {
  pid_t unwanted = -1;
  if (child == nullptr) child = &unwanted;
  int error = 0;
  const Section section;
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
  const Section section;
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

#ifndef MONITOR_STATIC
// Whether the words hold `command` or $(command), outside quotation. $(( begins arithmetic.
bool substitutes_command(const char* words) {
  bool in_single_quotes = false;
  bool in_double_quotes = false;
  for (const char* at = words; *at != '\0'; ++at) {
    if (*at == '\'' && !in_double_quotes) in_single_quotes = !in_single_quotes;
    if (in_single_quotes) continue;
    if (*at == '`' || (at[0] == '$' && at[1] == '(' && at[2] != '(')) return true;
    if (*at == '"') in_double_quotes = !in_double_quotes;
    if (*at == '\\' && at[1] != '\0') ++at;
  }
  return false;
}

// libc starts the shells and waits for them where no override sees it.
int expands_words(auto call, const char* words, wordexp_t* result, int flags) {
  if ((flags & WRDE_NOCMD) != 0 || !substitutes_command(words)) return call(words, result, flags);
  int error = 0;
  around_spawn([&] {
    error = call(words, result, flags);
    return unknown_child;
  });
  return error;
}

int spawns_for_descriptor(auto call, int* descriptor, auto... rest) {
  int error = 0;
  const Section section;
  around_spawn([&] {
    error = call(descriptor, rest...);
    if (error != 0) return -1;
    const sys::SavedErrno saved;
    const pid_t child = descriptor != nullptr ? MONITOR_REAL(pidfd_getpid)(*descriptor) : -1;
    return child > 0 ? child : unknown_child;
  });
  return error;
}
#endif

}  // namespace
}  // namespace lifeline::core

// clang-format off
LIFELINE_OVERRIDES(
  (system, 1, runs_command)
  (popen,  2, opens_pipe))
// In the archive, wordexp would draw the user database into every static program.
LIFELINE_SHARED_OVERRIDES(
  (_IO_popen, 2, opens_pipe)
  (wordexp,   3, expands_words))
// Only a program that was linked against these finds ours, so an older libc seems to have none.
LIFELINE_VERSIONED_OVERRIDES(
  (pidfd_spawn,  6, "GLIBC_2.39", "@", new_pidfd_spawn,  spawns_for_descriptor)
  (pidfd_spawnp, 6, "GLIBC_2.39", "@", new_pidfd_spawnp, spawns_for_descriptor))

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
