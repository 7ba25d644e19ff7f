#include "libmonitor/lifecycle/shell.hpp"

#include <sys/wait.h>

#include "libmonitor/lifecycle/dispatch.hpp"
#include "libmonitor/lifecycle/fork.hpp"
#include "libmonitor/lifecycle/real.hpp"
#include "libmonitor/lifecycle/signal_actions.hpp"
#include "libmonitor/lifecycle/signal_mask.hpp"
#include "libmonitor/sys/cleanup.hpp"
#include "libmonitor/sys/futex.hpp"

namespace lifeline::core {
namespace {

constexpr int keyboard_signals[] = {SIGINT, SIGQUIT};

// While any thread waits for a command, the keyboard's signals are the command's alone.
constinit sys::Lock keyboard_lock;
constinit int waiting_threads = 0;
constinit ProgramAction keyboard_actions[2]{};

// Returns those of the signals that the program had not ignored itself.
sys::SignalBits ignore_keyboard() {
  const sys::Locked locked(keyboard_lock);
  struct sigaction ignore {};
  ignore.sa_handler = SIG_IGN;
  sys::SignalBits heeded = 0;
  for (int i = 0; i < 2; ++i) {
    if (struct sigaction before{}; waiting_threads == 0) {
      program_sigaction(keyboard_signals[i], &ignore, &before);
      keyboard_actions[i] = from_libc(before);
    }
    if (keyboard_actions[i].handler != SIG_IGN) heeded |= sys::signal_bits(keyboard_signals[i]);
  }
  ++waiting_threads;
  return heeded;
}

void heed_keyboard() {
  const sys::Locked locked(keyboard_lock);
  if (--waiting_threads > 0) return;
  for (int i = 0; i < 2; ++i) {
    const struct sigaction action = to_libc(keyboard_actions[i]);
    program_sigaction(keyboard_signals[i], &action, nullptr);
  }
}

struct Command {
  ForkData* fork_data = nullptr;
  pid_t child = -1;
  sigset_t mask_before{};
};

int start(Command& running, const char* command, char* const* environment,
          sys::SignalBits to_default) {
  const sigset_t defaults = sys::to_sigset(to_default);
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  posix_spawnattr_setsigmask(&attributes, &running.mask_before);
  posix_spawnattr_setsigdefault(&attributes, &defaults);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSIGDEF | POSIX_SPAWN_SETSIGMASK);
#if __GLIBC_PREREQ(2, 38)
  const char* arguments[] = {"sh", "-c", "--", command, nullptr};
#else
  const char* arguments[] = {"sh", "-c", command, nullptr};
#endif
  const InheritableSignals as_the_program_set_them;
  return MONITOR_REAL(posix_spawn)(&running.child, "/bin/sh", nullptr, &attributes,
                                   const_cast<char**>(arguments), environment);
}

int status_of(pid_t child) {
  int status = 0;
  while (waitpid(child, &status, 0) != child) {
    if (errno != EINTR) return -1;
  }
  return status;
}

void finish(const Command& running) {
  heed_keyboard();
  change_program_mask(SIG_SETMASK, &running.mask_before, nullptr);
  end_fork_in_parent(running.fork_data, running.child);
}

void cancel(const Command& running) {
  const CancellationOff cancellation;
  kill(running.child, SIGKILL);
  status_of(running.child);
  finish(running);
}

}  // namespace

int run_shell(const char* command, char* const* environment, bool with_callbacks) {
  if (command == nullptr) return run_shell("exit 0", environment, with_callbacks) == 0;
  Command running;
  if (with_callbacks) running.fork_data = begin_fork();
  const sys::SignalBits heeded = ignore_keyboard();
  const sigset_t child_signal = sys::to_sigset(sys::signal_bits(SIGCHLD));
  change_program_mask(SIG_BLOCK, &child_signal, &running.mask_before);

  int status = W_EXITCODE(127, 0);
  if (const int error = start(running, command, environment, heeded); error != 0) {
    running.child = -1;
    errno = error;
  } else {
    const sys::IfLeft cancelled([&] { cancel(running); });
    status = status_of(running.child);
  }
  finish(running);
  return status;
}

}  // namespace lifeline::core
