#pragma once

#include <sys/stat.h>

#include <atomic>

#include "callbacks/trace/format/run_folder.hpp"

namespace lifeline::trace {

// Keeps a file open in a program that may close any descriptor, or put another file in its place.
// Ours has a high number, is checked before each use, and is opened again when it has gone.
class GuardedFile {
 public:
  // A descriptor for one piece of work.
  class Use {
   public:
    explicit Use(GuardedFile& file);
    ~Use();
    Use(const Use&) = delete;
    Use& operator=(const Use&) = delete;

    // Or minus an errno value.
    int descriptor() const { return descriptor_; }

   private:
    int descriptor_;
    bool temporary_ = false;
  };

  format::Path& path() { return path_; }

  // Creates the file at `path`, which must not exist. Returns 0 or an errno value.
  int create();

  // In a fork child, lets go of the parent's file.
  void close();

 private:
  enum class Identity { other, ours, removed };
  Identity identify(int descriptor) const;
  bool hold(int opened, int stale);

  format::Path path_;
  std::atomic<int> held_{-1};
  dev_t device_ = 0;
  ino_t inode_ = 0;
  pid_t owner_ = 0;
};

}  // namespace lifeline::trace
