#include "tools/monitor-trace/launch/supervise.hpp"

#include <fmt/core.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <cstring>

#include "tools/monitor-trace/support/failure.hpp"

namespace lifeline::launch {
namespace {

// Job control stops us together with the child, as the shell expects.
sigset_t relayed_signals() {
  sigset_t signals;
  sigfillset(&signals);
  for (const int signal : {SIGTSTP, SIGTTIN, SIGTTOU, SIGCONT}) sigdelset(&signals, signal);
  return signals;
}

int relay_until_end(pid_t child, const sigset_t& signals) {
  int status = 0;
  while (waitpid(child, &status, WNOHANG) == 0) {
    siginfo_t info;
    const int signal = sigwaitinfo(&signals, &info);
    // The terminal's signals reach the child by themselves, as do its own to the whole group.
    if (signal > 0 && info.si_code <= 0 && info.si_pid != child) kill(child, signal);
  }
  // What ended the child must not end us before the report.
  const timespec no_wait{};
  while (sigtimedwait(&signals, nullptr, &no_wait) > 0) continue;
  return status;
}

}  // namespace

int run_and_wait(const std::function<void()>& exec) {
  const sigset_t signals = relayed_signals();
  sigset_t mask;
  sigprocmask(SIG_BLOCK, &signals, &mask);
  const sighandler_t child_action = std::signal(SIGCHLD, SIG_DFL);
  const pid_t child = fork();
  if (child < 0) throw Failure(fmt::format("cannot fork: {}", std::strerror(errno)));

  const int status = child == 0 ? 0 : relay_until_end(child, signals);
  std::signal(SIGCHLD, child_action);
  sigprocmask(SIG_SETMASK, &mask, nullptr);
  if (child == 0) {
    prctl(PR_SET_PDEATHSIG, SIGKILL);  // The one signal that cannot be relayed.
    exec();
  }
  return status;
}

void end_like(int status) {
  if (WIFEXITED(status)) _exit(WEXITSTATUS(status));
  const int signal = WTERMSIG(status);
  prctl(PR_SET_DUMPABLE, 0);  // Our core dump would replace the program's.
  std::signal(signal, SIG_DFL);
  sigset_t none;
  sigemptyset(&none);
  sigprocmask(SIG_SETMASK, &none, nullptr);
  raise(signal);
  _exit(128 + signal);
}

}  // namespace lifeline::launch
