#pragma once

#include <atomic>
#include <chrono>
#include <cstdint>
#include <mutex>
#include <string>

namespace lifeline {

// A line on standard error that says how far some long work is. It appears only on a terminal and
// only after a third of a second, and is erased when the work ends. Any thread may advance it.
class Progress {
 public:
  Progress(std::string label, uint64_t total);
  Progress(const Progress&) = delete;
  ~Progress();

  void advance(uint64_t amount);

 private:
  using Clock = std::chrono::steady_clock;

  const std::string label_;
  const uint64_t total_;
  const bool on_terminal_;
  std::atomic<uint64_t> done_ = 0;
  std::mutex drawing_;
  Clock::time_point next_draw_;
  bool drawn_ = false;
};

}  // namespace lifeline
