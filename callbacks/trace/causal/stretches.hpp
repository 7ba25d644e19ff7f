// Spreads the time that samples find in the chosen location evenly over the code that they stand
// for.
//
// A stretch is what a thread runs between two synchronisations. If a critical section takes 50 µs,
// a sample hits one in forty: saving all of its period there, and nothing in the others, is
// not what making each one faster would do. So a thread learns how much of the location there is
// in the stretch that follows each call, and claims that as the stretch begins. At its end the
// claim is scaled to its length. All claims together are kept close to what the samples really
// find.
#pragma once

#include <algorithm>
#include <cstdint>
#include <utility>

namespace lifeline::causal {

class Stretches {
 public:
  // Forgets all that was learnt, unless it was for this series.
  void learn_for(uint64_t series) {
    if (series == series_) return;
    *this = {};
    series_ = series;
  }

  // These three return the location's time to claim now. `key` tells the calls apart, and is not 0.
  // `clock` leaves out the thread's pauses; it is read only in stretches that hold the location.
  int64_t begin(uint64_t key, auto clock) {
    hits_ = claimed_ns_ = 0;
    current_ = find(key);
    if (current_ == nullptr) return 0;
    Kind& kind = *current_;
    const int64_t finished = kind.runs++;
    if (kind.found_ns == 0 || finished < runs_to_learn || kind.unclaimed_ns < -kind.leeway_ns()) {
      return 0;
    }
    began_at_ = clock();
    claimed_ns_ = kind.found_ns / finished;
    kind.unclaimed_ns -= claimed_ns_;
    return claimed_ns_;
  }

  // Below 0 if the stretch was shorter than usual.
  int64_t end(auto clock) {
    const int64_t claimed_ns = std::exchange(claimed_ns_, 0);
    if (claimed_ns == 0) return 0;
    Kind& kind = *current_;
    const int64_t length_ns =
        std::clamp<int64_t>(clock() - began_at_, 1, hits_to_spread * kind.weight_ns);
    kind.lengths_ns += length_ns;
    const double against_mean =
        static_cast<double>(length_ns * ++kind.timed_runs) / kind.lengths_ns;
    const int64_t more_ns = std::min<int64_t>(claimed_ns * (against_mean - 1),
                                              kind.unclaimed_ns + 2 * kind.leeway_ns());
    kind.unclaimed_ns -= more_ns;
    return more_ns;
  }

  // A sample has found the location.
  int64_t hit(int64_t weight_ns) {
    if (current_ == nullptr || ++hits_ > hits_to_spread) return weight_ns;
    Kind& kind = *current_;
    const bool claimed = kind.runs > runs_to_learn;
    kind.weight_ns = weight_ns;
    kind.found_ns += weight_ns;
    if (kind.found_ns > hits_to_remember * weight_ns && kind.runs > 4 * runs_to_learn) {
      forget_half(kind.found_ns, kind.runs);
      forget_half(kind.lengths_ns, kind.timed_runs);
    }
    if (!claimed) return weight_ns;
    kind.unclaimed_ns += weight_ns;
    const int64_t overdue = std::max<int64_t>(kind.unclaimed_ns - kind.leeway_ns(), 0);
    kind.unclaimed_ns -= overdue;
    return overdue;
  }

 private:
  // In a longer stretch, the samples themselves are fine enough.
  static constexpr int hits_to_spread = 4;
  static constexpr int runs_to_learn = 3;
  static constexpr int hits_to_remember = 128;
  static constexpr unsigned table_bits = 6;
  static constexpr unsigned probes = 4;

  struct Kind {
    uint64_t key = 0;
    int64_t runs = 0;
    int64_t found_ns = 0;
    int64_t unclaimed_ns = 0;
    int64_t weight_ns = 0;
    int64_t timed_runs = 0;
    int64_t lengths_ns = 0;

    int64_t leeway_ns() const { return 2 * weight_ns + found_ns / 16; }
  };

  static void forget_half(int64_t& sum, int64_t& count) {
    if (count != 0) sum -= sum / count * (count / 2);
    count -= count / 2;
  }

  Kind* find(uint64_t key) {
    const uint64_t first = key * 0x9e3779b97f4a7c15 >> (64 - table_bits);
    for (uint64_t i = first; i < first + probes; ++i) {
      Kind& kind = kinds_[i % (1 << table_bits)];
      if (kind.key == 0) kind.key = key;
      if (kind.key == key) return &kind;
    }
    return nullptr;
  }

  uint64_t series_ = 0;
  Kind* current_ = nullptr;
  int64_t hits_ = 0, claimed_ns_ = 0, began_at_ = 0;
  Kind kinds_[1 << table_bits];
};

}  // namespace lifeline::causal
