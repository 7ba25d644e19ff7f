#pragma once

#include <sys/types.h>

#include <chrono>
#include <iosfwd>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "tests/support/files.hpp"

namespace lifeline::test {

using Arguments = std::vector<std::string>;

struct Command {
  Arguments argv;
  // Added to the test's own environment, from which LD_PRELOAD and MONITOR_* are removed.
  std::map<std::string, std::string> env = {};
  // The working folder. By default a temporary one that goes when the command has ended.
  std::string folder = {};
  std::string input = {};
  // Only a hang should reach this, even on a very busy machine.
  std::chrono::seconds watchdog{180};

  // This command with `launcher` in front of it.
  [[nodiscard]] Command under(const Arguments& launcher) const;
};

struct Result {
  Arguments argv;
  pid_t pid = 0;
  int status = 0;      // As from waitpid.
  int exit_code = -1;  // -1 if a signal ended it.
  int signal = 0;      // 0 if it exited.
  std::string out;
  std::string err;
  double seconds = 0;
  long peak_rss_kib = 0;

  [[nodiscard]] bool ok() const { return exit_code == 0; }
};

// The command, how it ended and its output: `INFO(result)` explains a failed assertion.
std::ostream& operator<<(std::ostream& stream, const Result& result);

// A running command. It has its own process group, default signal actions, an empty signal mask
// and no descriptors but 0, 1 and 2. When the watchdog expires, a wait throws with the stacks of
// the whole group. Whatever is left of the group is killed in the end.
class Process {
 public:
  explicit Process(const Command& command);
  ~Process();
  Process(const Process&) = delete;
  Process& operator=(const Process&) = delete;

  [[nodiscard]] pid_t pid() const { return result_.pid; }
  void signal_group(int signal) const;

  // Returns the standard output so far, once it holds `text`. Throws if it ends without.
  const std::string& wait_for_output(std::string_view text);

  // Waits until the command has ended, and every descendant has closed the output pipes.
  Result wait();

 private:
  using Clock = std::chrono::steady_clock;

  bool read_some();
  [[noreturn]] void report_hang();

  std::optional<TempFolder> scratch_;
  Result result_;
  int out_ = -1;
  int err_ = -1;
  bool reaped_ = false;
  Clock::time_point start_;
  Clock::time_point deadline_;
};

Result run(const Command& command);

// The same, but throws unless the command exits with 0.
Result run_ok(const Command& command);

}  // namespace lifeline::test
