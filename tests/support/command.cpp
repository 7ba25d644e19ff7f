#include "tests/support/command.hpp"

#include <fcntl.h>
#include <poll.h>
#include <spawn.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <cstring>
#include <future>
#include <sstream>
#include <system_error>
#include <utility>

#include "tests/support/stack_dump.hpp"
#include "tests/support/text.hpp"

namespace lifeline::test {
namespace {

long checked(long result, const char* call) {
  if (result < 0) throw std::system_error(errno, std::generic_category(), call);
  return result;
}

[[noreturn]] void fail(const std::string& what, const Result& result) {
  std::ostringstream message;
  message << what << '\n' << result;
  throw std::runtime_error(message.str());
}

Arguments environment_of(const Command& command) {
  Arguments entries;
  for (char** entry = environ; *entry != nullptr; ++entry) {
    const std::string name(*entry, std::strcspn(*entry, "="));
    if (name != "LD_PRELOAD" && !name.starts_with("MONITOR_") && !command.env.contains(name)) {
      entries.emplace_back(*entry);
    }
  }
  for (const auto& [name, value] : command.env) entries.push_back(name + '=' += value);
  return entries;
}

std::vector<char*> pointers_to(const Arguments& strings) {
  std::vector<char*> pointers(strings.size() + 1);
  for (size_t i = 0; i < strings.size(); ++i) pointers[i] = const_cast<char*>(strings[i].c_str());
  return pointers;
}

int file_holding(const std::string& text) {
  const int file = checked(memfd_create("input", MFD_CLOEXEC), "memfd_create");
  checked(pwrite(file, text.data(), text.size(), 0), "pwrite");
  return file;
}

// Returns an error number, as posix_spawn does.
int spawn(pid_t& pid, const Command& command, const std::string& folder,
          const std::array<int, 3>& streams) {
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  for (int i = 0; i < 3; ++i) posix_spawn_file_actions_adddup2(&actions, streams[i], i);
  posix_spawn_file_actions_addclosefrom_np(&actions, 3);
  posix_spawn_file_actions_addchdir_np(&actions, folder.c_str());

  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  sigset_t signals;
  sigemptyset(&signals);
  posix_spawnattr_setsigmask(&attributes, &signals);
  // Not sigfillset: it leaves out glibc's own signals, which posix_spawn would then ignore.
  std::memset(&signals, 0xff, sizeof signals);
  posix_spawnattr_setsigdefault(&attributes, &signals);
  posix_spawnattr_setflags(&attributes,
                           POSIX_SPAWN_SETPGROUP | POSIX_SPAWN_SETSIGMASK | POSIX_SPAWN_SETSIGDEF);

  const Arguments environment = environment_of(command);
  const int error = posix_spawnp(&pid, command.argv.at(0).c_str(), &actions, &attributes,
                                 pointers_to(command.argv).data(), pointers_to(environment).data());
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&actions);
  return error;
}

void drain(int& pipe, std::string& text) {
  std::array<char, 65536> buffer;
  const long size = checked(read(pipe, buffer.data(), buffer.size()), "read");
  text.append(buffer.data(), size);
  if (size == 0) close(std::exchange(pipe, -1));
}

}  // namespace

Command Command::under(const Arguments& launcher) const {
  Command whole = *this;
  whole.argv.insert(whole.argv.begin(), launcher.begin(), launcher.end());
  return whole;
}

std::ostream& operator<<(std::ostream& stream, const Result& result) {
  return stream << "$ " << join(result.argv, " ") << "\nexit code " << result.exit_code
                << ", signal " << result.signal << "\n--- standard output\n"
                << result.out << "--- standard error\n"
                << result.err;
}

Process::Process(const Command& command) {
  const std::string folder = command.folder.empty() ? scratch_.emplace().path() : command.folder;
  int out[2];
  int err[2];
  checked(pipe2(out, O_CLOEXEC), "pipe2");
  checked(pipe2(err, O_CLOEXEC), "pipe2");
  out_ = out[0];
  err_ = err[0];
  const std::array streams{file_holding(command.input), out[1], err[1]};

  result_.argv = command.argv;
  start_ = Clock::now();
  deadline_ = start_ + command.watchdog;
  const int error = spawn(result_.pid, command, folder, streams);
  for (const int stream : streams) close(stream);
  if (error != 0) {
    close(out_);
    close(err_);
    throw std::system_error(error, std::generic_category(), "cannot run " + command.argv[0]);
  }
}

Process::~Process() {
  if (!reaped_) {
    signal_group(SIGKILL);
    waitpid(pid(), nullptr, 0);
  }
  if (out_ >= 0) close(out_);
  if (err_ >= 0) close(err_);
}

void Process::signal_group(int signal) const { kill(-pid(), signal); }

const std::string& Process::wait_for_output(std::string_view text) {
  while (!contains(result_.out, text)) {
    if (!read_some()) fail("the output ended without: " + std::string(text), wait());
  }
  return result_.out;
}

Result Process::wait() {
  while (read_some()) {
  }
  // The child stays a zombie, which keeps the group's number ours until the group is killed.
  auto end = std::async(std::launch::async, [this] {
    siginfo_t info;
    TEMP_FAILURE_RETRY(waitid(P_PID, pid(), &info, WEXITED | WNOWAIT));
    return Clock::now();
  });
  if (end.wait_until(deadline_) == std::future_status::timeout) report_hang();
  result_.seconds = std::chrono::duration<double>(end.get() - start_).count();
  signal_group(SIGKILL);

  rusage usage{};
  checked(wait4(pid(), &result_.status, 0, &usage), "wait4");
  reaped_ = true;
  result_.peak_rss_kib = usage.ru_maxrss;
  if (WIFEXITED(result_.status)) result_.exit_code = WEXITSTATUS(result_.status);
  if (WIFSIGNALED(result_.status)) result_.signal = WTERMSIG(result_.status);
  return result_;
}

// Returns false once both pipes have ended.
bool Process::read_some() {
  if (out_ < 0 && err_ < 0) return false;
  const auto left = std::chrono::ceil<std::chrono::milliseconds>(deadline_ - Clock::now()).count();
  if (left <= 0) report_hang();
  pollfd pipes[] = {{out_, POLLIN, 0}, {err_, POLLIN, 0}};
  checked(TEMP_FAILURE_RETRY(poll(pipes, 2, left)), "poll");
  if (pipes[0].revents != 0) drain(out_, result_.out);
  if (pipes[1].revents != 0) drain(err_, result_.err);
  return true;
}

void Process::report_hang() {
  const std::string stacks = stacks_of_group(pid());
  signal_group(SIGKILL);
  fail("the watchdog expired\n" + stacks, result_);
}

Result run(const Command& command) { return Process(command).wait(); }

Result run_ok(const Command& command) {
  Result result = run(command);
  if (!result.ok()) fail("a command failed", result);
  return result;
}

}  // namespace lifeline::test
