#include "tools/monitor-trace/support/progress.hpp"

#include <unistd.h>

#include <algorithm>
#include <cstdio>
#include <utility>

namespace lifeline {

using namespace std::chrono_literals;

Progress::Progress(std::string label, uint64_t total)
    : label_(std::move(label)),
      total_(std::max<uint64_t>(total, 1)),
      on_terminal_(isatty(STDERR_FILENO) == 1),
      next_draw_(Clock::now() + 333ms) {}

Progress::~Progress() {
  if (drawn_) std::fputs("\r\033[K", stderr);
}

void Progress::advance(uint64_t amount) {
  if (!on_terminal_) return;
  const uint64_t done = std::min(done_ += amount, total_);
  const std::unique_lock lock(drawing_, std::try_to_lock);
  if (!lock || Clock::now() < next_draw_) return;
  next_draw_ = Clock::now() + 100ms;
  drawn_ = true;
  constexpr size_t width = 30;
  const std::string bar(done * width / total_, '#');
  std::fprintf(stderr, "\r%s [%-*s] %3d%%", label_.c_str(), int{width}, bar.c_str(),
               static_cast<int>(done * 100 / total_));
}

}  // namespace lifeline
