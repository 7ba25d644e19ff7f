// The ways to end a process.
#include "libmonitor/lifecycle/exit.hpp"

#include <unistd.h>

#include <cstdlib>

#include "libmonitor/lifecycle/signal_actions.hpp"
#include "libmonitor/lifecycle/signal_delivery.hpp"
#include "libmonitor/overrides/shim.hpp"

namespace lifeline::core {
namespace {

void exit_with_handlers(auto call, int status) {
  end_process(Exit::with_handlers(status));
  call(status);
}

void exit_at_once(auto call, int status) {
  end_process(Exit::at_once(status));
  call(status);
}

// Otherwise the signal's delivery ends the process, after any handler of the program.
void abort_despite_ignoring(auto call) {
  struct sigaction action {};
  program_sigaction(SIGABRT, nullptr, &action);
  if (action.sa_handler == SIG_IGN) end_process(Exit::by_signal(SIGABRT));
  call();
}

}  // namespace
}  // namespace lifeline::core

// clang-format off
LIFELINE_OVERRIDES(
  (exit,  1, exit_with_handlers)
  (_exit, 1, exit_at_once)
  (_Exit, 1, exit_at_once))
LIFELINE_SHIM(abort, 0, abort_despite_ignoring)

#ifdef MONITOR_STATIC
LIFELINE_OVERRIDES((quick_exit, 1, exit_with_handlers))
#endif
// The old version also runs thread-local destructors.
LIFELINE_VERSIONED_OVERRIDES(
  (quick_exit, 1, LIFELINE_GLIBC_2_10, "@",  old_quick_exit, exit_with_handlers)
  (quick_exit, 1, "GLIBC_2.24",        "@@", new_quick_exit, exit_with_handlers))
// clang-format on

#ifndef MONITOR_STATIC

// These call exit from inside libc, which in a static link goes through our wrapper anyway. Most
// are variadic, so the override only gets ready for the exit and then jumps to the real function.
// It answers to libc's symbol version alone, since many a library has an `error` of its own.
#define MAY_EXIT(name, get_ready)                                                           \
  MONITOR_DECLARE_NEXT_(name, #name, LIFELINE_GLIBC_BASE, void())                           \
  extern "C" __attribute__((used)) auto lifeline_before_##name([[maybe_unused]] int status) \
      ->void (*)() {                                                                        \
    using namespace lifeline::core;                                                         \
    if (is_active() && is_own_process()) get_ready;                                         \
    return MONITOR_REAL(name);                                                              \
  }                                                                                         \
  __asm__(".symver monitor_versioned_" #name ", " #name "@" LIFELINE_GLIBC_BASE);           \
  LIFELINE_ASM_FUNCTION(".globl", "monitor_versioned_" #name,                               \
                        LIFELINE_ASM_JUMP("lifeline_before_" #name));

// clang-format off
LIFELINE_TABLE_(MAY_EXIT,
  (err,           before_exit_inside_libc(status))
  (errx,          before_exit_inside_libc(status))
  (verr,          before_exit_inside_libc(status))
  (verrx,         before_exit_inside_libc(status))
  (error,         status != 0 ? before_exit_inside_libc(status) : void())
  (error_at_line, status != 0 ? before_exit_inside_libc(status) : void())
  (argp_parse,    expect_exit_inside_libc())
  (argp_error,    expect_exit_inside_libc()))
// clang-format on

#endif

LIFELINE_EXPORT void monitor_real_exit(int status) {
  MONITOR_REAL(_exit)(status);
  __builtin_unreachable();
}

LIFELINE_EXPORT void monitor_real_abort() {
  lifeline::core::die_now(SIGABRT);
  MONITOR_REAL(abort)();
  __builtin_unreachable();
}
