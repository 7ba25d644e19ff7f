// The ways to replace the process image.
#include "libmonitor/lifecycle/exec.hpp"

#include <alloca.h>
#include <fcntl.h>
#include <unistd.h>

#include <cstdarg>

#include "libmonitor/lifecycle/unmonitored_environment.hpp"
#include "libmonitor/overrides/shim.hpp"

namespace lifeline::core {
namespace {

int by_path(auto call, const char* path, auto... rest) {
  return exec(path, is_runnable(AT_FDCWD, path, 0), [&] { return call(path, rest...); });
}

int by_search(auto call, const char* name, auto... rest) {
  return exec(name, is_runnable_on_path(name), [&] { return call(name, rest...); });
}

int by_descriptor(auto call, int file, char* const* arguments, char* const* environment) {
  return exec("", is_runnable(file, "", AT_EMPTY_PATH),
              [&] { return call(file, arguments, environment); });
}

int by_folder(auto call, int folder, const char* path, char* const* arguments,
              char* const* environment, int flags) {
  return exec(path, is_runnable(folder, path, flags),
              [&] { return call(folder, path, arguments, environment, flags); });
}

using Exec = int(const char*, char* const*, char* const*);

// Turns the arguments of execl and its like into a vector. An environment may follow their null.
int exec_list(Exec* exec_vector, const char* file, const char* first, va_list rest,
              bool has_environment) {
  va_list counted;
  va_copy(counted, rest);
  size_t count = 0;
  for (const char* next = first; next != nullptr; next = va_arg(counted, const char*)) ++count;
  va_end(counted);
  auto** arguments = static_cast<char**>(alloca((count + 1) * sizeof(char*)));
  arguments[0] = const_cast<char*>(first);
  for (size_t i = 1; i <= count; ++i) arguments[i] = va_arg(rest, char*);
  return exec_vector(file, arguments, has_environment ? va_arg(rest, char**) : environ);
}

}  // namespace
}  // namespace lifeline::core

// clang-format off
LIFELINE_OVERRIDES(
  (execve,  3, by_path)
  (execv,   2, by_path)
  (execvp,  2, by_search)
  (execvpe, 3, by_search)
  (fexecve, 3, by_descriptor))
#if __GLIBC_PREREQ(2, 34)
LIFELINE_OVERRIDES((execveat, 5, by_folder))
#endif
// clang-format on

#define LIST_FORM(name, vector_form, has_environment)                                          \
  LIFELINE_OVERRIDE(int, name, (const char* file, const char* first, ...)) {                   \
    va_list rest;                                                                              \
    va_start(rest, first);                                                                     \
    const int result = lifeline::core::exec_list(lifeline_override_##vector_form, file, first, \
                                                 rest, has_environment);                       \
    va_end(rest);                                                                              \
    return result;                                                                             \
  }

LIFELINE_TABLE_(LIST_FORM, (execl, execve, false)(execle, execve, true)(execlp, execvpe, false))

LIFELINE_EXPORT int monitor_real_execve(const char* path, char* const* arguments,
                                        char* const* environment) {
  using namespace lifeline::core;
  void* space = alloca(UnmonitoredEnvironment::space_for(environment));
  const UnmonitoredEnvironment unmonitored(environment, space);
  const InheritableSignals as_the_program_set_them;
  return MONITOR_REAL(execve)(path, arguments, unmonitored.get());
}
