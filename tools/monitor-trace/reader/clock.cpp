#include "tools/monitor-trace/reader/clock.hpp"

#include <algorithm>

namespace lifeline::reader {
namespace {

using Anchor = Clock::Anchor;

// Keeps the anchors in which both clocks move forward.
void keep_rising(std::vector<Anchor>& anchors) {
  std::sort(anchors.begin(), anchors.end(),
            [](const Anchor& a, const Anchor& b) { return a.ticks < b.ticks; });
  std::vector<Anchor> rising;
  for (const Anchor& anchor : anchors) {
    if (rising.empty() ||
        (anchor.ticks > rising.back().ticks && anchor.monotonic_ns > rising.back().monotonic_ns)) {
      rising.push_back(anchor);
    }
  }
  anchors = std::move(rising);
}

// Only the monotonic clock measures durations, since the wall clock may be set during the run. The
// median also ignores an anchor whose process lost the processor between the two readings.
uint64_t wall_clock_lead(const std::vector<Anchor>& anchors) {
  std::vector<int64_t> leads;
  leads.reserve(anchors.size());
  for (const Anchor& anchor : anchors) leads.push_back(anchor.realtime_ns - anchor.monotonic_ns);
  const auto median = leads.begin() + (leads.size() - 1) / 2;
  std::nth_element(leads.begin(), median, leads.end());
  return *median;
}

}  // namespace

Clock::Clock(std::vector<Anchor> anchors, uint64_t origin_ns) {
  keep_rising(anchors);
  if (anchors.empty()) anchors.push_back({0, 0, origin_ns});
  const auto rate = [](const Anchor& from, const Anchor& to) {
    const __uint128_t ns = to.monotonic_ns - from.monotonic_ns;
    return static_cast<uint64_t>((ns << rate_bits) / (to.ticks - from.ticks));
  };
  if (anchors.size() > 1) mean_rate_ = rate(anchors.front(), anchors.back());

  const uint64_t lead = wall_clock_lead(anchors);
  segments_.push_back({0, 0, mean_rate_});
  for (size_t i = 0; i < anchors.size(); ++i) {
    const auto time = static_cast<Time>(anchors[i].monotonic_ns + lead - origin_ns);
    segments_.push_back({anchors[i].ticks, std::clamp(time, -never / 4, never / 4),
                         i + 1 < anchors.size() ? rate(anchors[i], anchors[i + 1]) : mean_rate_});
  }
  segments_[0].time = segments_[1].time - duration(segments_[1].first);
}

void Clock::shift_all(Time amount) {
  for (auto& [from, shift] : shifts_) shift += amount;
}

void Clock::raise_shift(Time aligned, Time shift) {
  if (shift_at(aligned) >= shift) return;
  auto later = std::next(shifts_.insert_or_assign(aligned, shift).first);
  while (later != shifts_.end() && later->second <= shift) later = shifts_.erase(later);
}

void Clock::Cursor::enter_segment(format::Ticks ticks) {
  const auto& segments = clock_->segments_;
  const auto next = std::partition_point(segments.begin(), segments.end(),
                                         [&](const Segment& s) { return s.first <= ticks; });
  first_ = next[-1].first;
  base_ = next[-1].time;
  rate_ = next[-1].rate;
  span_ = (next == segments.end() ? UINT64_MAX : next->first) - first_;
  next_step_ = INT64_MIN;
}

void Clock::Cursor::enter_step(Time aligned) {
  const auto next = clock_->shifts_.upper_bound(aligned);
  shift_ = std::prev(next)->second;
  next_step_ = next == clock_->shifts_.end() ? INT64_MAX : next->first;
}

}  // namespace lifeline::reader
