#include "tools/monitor-trace/export/output/stage.hpp"

#include <fmt/core.h>

#include <csignal>
#include <cstdlib>
#include <cstring>
#include <mutex>
#include <thread>

#include "tools/monitor-trace/support/failure.hpp"

namespace lifeline::exports {
namespace {

std::mutex ending;

// Writers that are still running find no folder to add to once it has another name.
void remove_stage(const std::filesystem::path& path) {
  const std::filesystem::path doomed = path.native() + "-old";
  std::error_code error;
  std::filesystem::rename(path, doomed, error);
  std::filesystem::remove_all(error ? path : doomed, error);
}

sigset_t block_ending_signals() {
  sigset_t signals;
  sigemptyset(&signals);
  for (const int number : {SIGHUP, SIGINT, SIGTERM}) {
    struct sigaction action {};
    sigaction(number, nullptr, &action);
    if (action.sa_handler != SIG_IGN) sigaddset(&signals, number);
  }
  pthread_sigmask(SIG_BLOCK, &signals, nullptr);
  return signals;
}

void remove_on_signal(sigset_t signals, const std::filesystem::path& path) {
  int number = 0;
  sigwait(&signals, &number);
  const std::lock_guard lock(ending);
  remove_stage(path);
  pthread_sigmask(SIG_UNBLOCK, &signals, nullptr);
  raise(number);
}

}  // namespace

Stage::Stage(const std::filesystem::path& parent) {
  // A write past `ulimit -f` is then an ordinary failure.
  std::signal(SIGXFSZ, SIG_IGN);
  const sigset_t signals = block_ending_signals();
  std::string name = parent / ".monitor-trace-XXXXXX";
  if (mkdtemp(name.data()) == nullptr) {
    throw Failure(
        fmt::format("cannot write in the folder {}: {}", parent.native(), std::strerror(errno)));
  }
  path_ = name;
  std::thread(remove_on_signal, signals, path_).detach();
}

Stage::~Stage() {
  hold_signals();
  remove_stage(path_);
  ending.unlock();
}

void Stage::hold_signals() {
  if (!holding_) ending.lock();
  holding_ = true;
}

}  // namespace lifeline::exports
