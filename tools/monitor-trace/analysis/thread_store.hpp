#pragma once

#include <functional>

#include "tools/monitor-trace/analysis/thread_profile.hpp"
#include "tools/monitor-trace/support/sorter.hpp"

namespace lifeline::analysis {

// The profile of every thread that ever ran, in bounded memory: each is packed into a few dozen
// bytes, and many of those go to a scratch file.
class ThreadStore {
 public:
  void add(ThreadProfile& thread, unsigned worker);
  // Call once, after the last add.
  void finish() { pieces_.finish(); }

  // How many were added.
  uint64_t size() const;
  // Process by process, each by thread number.
  void for_each(const std::function<void(const ThreadProfile&)>& use) const;

 private:
  // A part of one thread's bytes.
  struct Piece {
    uint32_t process, number;
    Time begin;
    uint64_t serial;  // rises from a piece to the next, and differs between workers
    uint8_t size;
    uint8_t bytes[71];

    bool operator<(const Piece& other) const {
      return std::tie(process, number, begin, serial) <
             std::tie(other.process, other.number, other.begin, other.serial);
    }
  };
  struct alignas(64) Worker {
    std::vector<uint8_t> packed;
    uint64_t threads = 0, pieces = 0;
  };

  Sorter<Piece> pieces_;
  std::vector<Worker> workers_{worker_count()};
};

}  // namespace lifeline::analysis
