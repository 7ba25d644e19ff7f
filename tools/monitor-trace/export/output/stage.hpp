#pragma once

#include <filesystem>

namespace lifeline::exports {

// A hidden folder in which an export is written before it gets its name. It is removed with all
// that is left in it, also when a signal from the user or the batch system ends the program.
class Stage {
 public:
  // Throws Failure. No other thread may be running.
  explicit Stage(const std::filesystem::path& parent);
  Stage(const Stage&) = delete;
  ~Stage();

  const std::filesystem::path& path() const { return path_; }

  // From now on such a signal waits, so that several files are replaced together.
  void hold_signals();

 private:
  std::filesystem::path path_;
  bool holding_ = false;
};

}  // namespace lifeline::exports
