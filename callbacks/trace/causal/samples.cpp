#include "callbacks/trace/causal/samples.hpp"

#include <algorithm>
#include <utility>

#include "callbacks/trace/causal/code_maps.hpp"
#include "callbacks/trace/causal/coz.hpp"
#include "callbacks/trace/causal/threads.hpp"
#include "callbacks/trace/sources/samples/sampler.hpp"

namespace lifeline::causal {
namespace {

using format::LocationKind;

// In a virtual machine a sample can cost 2% of a millisecond. Shorter code is still sped up evenly:
// see stretches.hpp.
constexpr uint64_t asked_period_ns = 2'000'000;

// Signals are blocked meanwhile. The rest of a debt waits for the next sample.
constexpr int64_t longest_pause_ns = 20'000'000;

constinit bool named = false;
constinit std::atomic<uint64_t> samples{0};

// The clock may be slower than was asked. Samples in system calls and synchronisation are missing,
// so the period is among the shorter gaps.
void measure_period(Thread& thread, uint64_t weight_ns) {
  constexpr size_t gap_count = 8;
  static constinit std::atomic<size_t> begun{0}, finished{0};
  static constinit int64_t gaps[gap_count];
  if (begun >= gap_count) return;
  const int64_t cpu_ns = sys::now(CLOCK_THREAD_CPUTIME_ID);
  const int64_t previous = std::exchange(thread.cpu_at_sample_ns, cpu_ns);
  const size_t index = begun++;
  if (index >= gap_count) return;
  // Threads may be too short for two samples.
  gaps[index] = previous != 0 ? cpu_ns - previous : static_cast<int64_t>(weight_ns);
  if (++finished < gap_count) return;
  std::sort(std::begin(gaps), std::end(gaps));
  set_sampling_period(std::max<int64_t>(gaps[gap_count / 3], 1));
}

// The locations in one sample's stack, taken innermost first.
class StackSurvey {
 public:
  explicit StackSurvey(uint64_t weight_ns) : weight_ns_(weight_ns) {}

  void take(Location& location) {
    if (location.last_sample.exchange(number_) == number_) return;
    location.sampled_ns += weight_ns_;
    if (location.id == current.location) selected_ = &location;
    if (named) {
      offer(location, location.series);  // They take turns.
    } else if (location.kind == LocationKind::line) {
      if (functions_ == 0 && !std::exchange(has_line_, true)) offer(location, 0);
    } else {
      // The function that runs, and its caller unless that is main or a start routine.
      if (functions_ == 0) offer(location, 0);
      if (functions_ == 1) caller_ = &location;
      if (functions_ == 2) offer(*caller_, 0);
      ++functions_;
    }
  }

  const Location* selected() const { return selected_; }

 private:
  void offer(Location& location, uint32_t rank) const {
    location.eligible_ns += weight_ns_;
    nominate(location, rank);
  }

  uint64_t weight_ns_;
  uint64_t number_ = ++samples;
  const Location* selected_ = nullptr;
  Location* caller_ = nullptr;
  unsigned functions_ = 0;
  bool has_line_ = false;
};

void on_sample(uint64_t weight_ns, const trace::CallStack& stack) {
  Thread* const thread = own_thread;
  if (thread == nullptr || thread->at_point) return;
  measure_period(*thread, weight_ns);
  // The sampler's clock ran on while we spun.
  weight_ns -= std::min<uint64_t>(std::exchange(thread->spun_ns, 0), weight_ns);

  StackSurvey survey(weight_ns);
  for (const uint64_t address : stack.frames) {
    const LocationsAt found = locations_at(address);
    for (const uint32_t index : found.indexes) survey.take(found.table[index]);
  }
  if (survey.selected() != nullptr) {
    thread->stretches.learn_for(current.series);
    claim(thread->stretches.hit(static_cast<int64_t>(weight_ns)), current.speedup_percent);
  }
  count_sample(weight_ns, survey.selected());
  poll_coz_counters();
  if (owes()) thread->spun_ns = thread->pauser.pay(longest_pause_ns);
}

}  // namespace

void configure_samples(bool locations_are_named) {
  named = locations_are_named;
  trace::divert_samples(asked_period_ns, on_sample);
}

}  // namespace lifeline::causal
