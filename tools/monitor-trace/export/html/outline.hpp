#pragma once

#include <algorithm>
#include <vector>

#include "tools/monitor-trace/analysis/totals.hpp"

namespace lifeline::exports::html {

using reader::Time;

// A stretch of a thread's life, and how it was spent.
struct Stretch {
  Time begin, end;
  analysis::TimeSplit time;

  void absorb(const Stretch& later) {
    end = later.end;
    time.add(later.time);
  }
};

// One call, or several short ones that follow each other.
struct Slice {
  Time begin, end;
  uint32_t name;  // of several, the one that takes over half of their time, if any does
  bool mixed = false;
  uint64_t count = 1;
  Time busy = end - begin;
  Time lead = end - begin;  // of that name over the others, in a running vote

  void absorb(const Slice& later) {
    end = later.end;
    count += later.count;
    busy += later.busy;
    mixed = mixed || later.mixed || later.name != name;
    lead += later.name == name ? later.lead : -later.lead;
    if (lead < 0) {
      name = later.name;
      lead = -lead;
    }
  }
};

// Any number of pieces in a bounded number: neighbours that together fit in a grain of time become
// one, and the grain doubles whenever there are too many. Longer pieces thus stay exact, and so
// does everything in a small trace.
template <class Piece>
class Outline {
 public:
  Outline(size_t lanes, size_t budget) : lanes_(lanes), budget_(std::max(budget, 2 * lanes)) {}

  // The pieces of a lane come in time order.
  [[gnu::always_inline]] void add(size_t lane, const Piece& piece) {
    if (place(lanes_[lane], piece) && ++size_ > budget_) [[unlikely]]
      coarsen();
  }

  const std::vector<std::vector<Piece>>& lanes() const { return lanes_; }

  // Negative while all is exact.
  Time grain() const { return grain_; }

 private:
  // Whether it became a new piece.
  [[gnu::always_inline]] bool place(std::vector<Piece>& lane, const Piece& piece) const {
    if (!lane.empty() && piece.end - lane.back().begin <= grain_) {
      lane.back().absorb(piece);
      return false;
    }
    lane.push_back(piece);
    return true;
  }

  [[gnu::noinline]] void coarsen() {
    while (size_ > budget_) {
      grain_ = std::max<Time>(2 * grain_, 1);
      size_ = 0;
      for (std::vector<Piece>& lane : lanes_) {
        std::vector<Piece> coarser;
        for (const Piece& piece : lane) size_ += place(coarser, piece);
        lane = std::move(coarser);
      }
    }
  }

  std::vector<std::vector<Piece>> lanes_;
  size_t budget_;
  size_t size_ = 0;
  Time grain_ = -1;
};

}  // namespace lifeline::exports::html
