#include "tools/monitor-trace/analysis/clock_correction.hpp"

#include <algorithm>
#include <map>
#include <utility>
#include "tools/monitor-trace/support/numbering.hpp"

namespace lifeline::analysis {
namespace {

// Each round reads all messages again. Real traces need two or three.
constexpr int constant_rounds = 8;
constexpr int step_rounds = 24;
constexpr size_t samples_per_host = 255;
constexpr size_t max_bounds = 1 << 18;

// For (earlier, later): by how much the later process's shift must exceed the earlier one's.
using Bounds = std::map<std::pair<uint32_t, uint32_t>, Time>;

class Corrector {
 public:
  Corrector(reader::Run& run, const Exchanges& exchanges) : run_(run), exchanges_(exchanges) {
    Numbering<std::string_view> names;
    for (const reader::Process& process : run.processes)
      hosts_.push_back(names.number_of(process.host));
  }

  ClockCorrection correct() {
    ClockCorrection result;
    bool settled = !gather_bounds();
    result.backwards_before = backwards_;
    if (!settled) estimate_from_collectives();
    for (int round = 0; !settled && round < constant_rounds && shift_to_meet_bounds(); ++round) {
      settled = !gather_bounds();
    }
    for (int round = 0; !settled && round < step_rounds; ++round) settled = !add_steps();
    if (!settled) gather_bounds();
    result.backwards_after = backwards_;
    for (const reader::Process& process : run_.processes) {
      const Time shift = process.clock.shift_at(process.end);
      if (shift <= result.largest_shift) continue;
      result.largest_shift = shift;
      result.most_shifted = process.index;
    }
    return result;
  }

 private:
  reader::Clock& clock(const Endpoint& call) { return run_.processes[call.process].clock; }

  uint32_t host(const Endpoint& call) const { return hosts_[call.process]; }

  bool synchronizes(const Collective& collective) const {
    const std::string& name = run_.regions[collective.members.front().region].name;
    return name == "MPI_Barrier" || (name == "MPI_Allreduce" && collective.carries_data);
  }

  // Order alone leaves much play for a rank that is always the late one. But all leave a barrier at
  // nearly the same moment, which tells how far each host is behind the first.
  void estimate_from_collectives() {
    std::map<uint32_t, std::vector<Time>> lags;  // by host
    exchanges_.for_each_aligned_collective([&](const Collective& collective) {
      const Endpoint& first = collective.members.front();
      if (!synchronizes(collective) || host(first) != hosts_.front()) return;
      for (const Endpoint& member : collective.members) {
        if (host(member) == host(first)) continue;
        std::vector<Time>& samples = lags[host(member)];
        if (samples.size() < samples_per_host) samples.push_back(first.end - member.end);
      }
    });
    for (auto& [number, samples] : lags) std::sort(samples.begin(), samples.end());
    for (const reader::Process& process : run_.processes) {
      const auto samples = lags.find(hosts_[process.index]);
      if (samples != lags.end())
        estimates_[process.index] = samples->second[samples->second.size() / 2];
    }
    const Time least = *std::min_element(estimates_.begin(), estimates_.end());
    for (Time& estimate : estimates_) estimate -= least;
  }

  // Calls mend(cause, effect) wherever `effect` ends before `cause` begins; true if there was any.
  template <class Mend>
  bool for_each_violation(Mend mend) {
    bool any = false;
    const auto check = [&](const Endpoint& cause, const Endpoint& effect) {
      const bool wrong = cause.process != effect.process &&
                         clock(effect).corrected(effect.end) < clock(cause).corrected(cause.begin);
      if (wrong) mend(cause, effect);
      any |= wrong;
      return wrong;
    };
    backwards_ = 0;
    exchanges_.for_each_aligned_message([&](const Message& message) {
      backwards_ += message.matched() && check(message.sender, message.receiver);
    });
    // A job may have no message but collectives. Those on an intercommunicator prove less than is
    // assumed here, so they are not held against two clocks of one host.
    exchanges_.for_each_aligned_collective([&](const Collective& collective) {
      const auto members = collective.members;
      if (!synchronizes(collective)) return;
      for (const Endpoint& member : members) {
        if (host(member) == host(members.back())) continue;
        check(members.back(), member);
        check(member, members.back());
      }
    });
    return any;
  }

  bool gather_bounds() {
    return for_each_violation([&](const Endpoint& cause, const Endpoint& effect) {
      const std::pair pair{cause.process, effect.process};
      if (bounds_.size() >= max_bounds && !bounds_.contains(pair)) return;
      Time& bound = bounds_.try_emplace(pair, -reader::never).first->second;
      bound = std::max(bound, cause.begin - effect.end);
    });
  }

  // Bellman-Ford. False, with nothing changed, if the bounds contradict each other.
  bool shift_to_meet_bounds() {
    std::vector<Time> shifts = estimates_;
    for (size_t sweep = 0; sweep <= std::min<size_t>(shifts.size(), 1000); ++sweep) {
      bool moved = false;
      for (const auto& [pair, bound] : bounds_) {
        const Time needed = std::min(shifts[pair.first] + bound, reader::never / 4);
        moved |= needed > shifts[pair.second];
        shifts[pair.second] = std::max(shifts[pair.second], needed);
      }
      if (moved) continue;
      for (reader::Process& process : run_.processes) {
        process.clock.shift_all(shifts[process.index] - process.clock.shift_at(0));
      }
      return true;
    }
    return false;
  }

  bool add_steps() {
    return for_each_violation([&](const Endpoint& cause, const Endpoint& effect) {
      const Time needed = clock(cause).corrected(cause.begin) - effect.end;
      clock(effect).raise_shift(effect.end, std::min(needed, reader::never / 4));
    });
  }

  reader::Run& run_;
  const Exchanges& exchanges_;
  std::vector<Time> estimates_ = std::vector<Time>(run_.processes.size());  // the least shifts
  std::vector<uint32_t> hosts_;                                             // numbers, by process
  Bounds bounds_;
  uint64_t backwards_ = 0;
};

}  // namespace

ClockCorrection correct_clocks(reader::Run& run, const Exchanges& exchanges) {
  return Corrector(run, exchanges).correct();
}

}  // namespace lifeline::analysis
