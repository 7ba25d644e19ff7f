#include "tools/monitor-trace/analysis/profiler.hpp"

#include <utility>

#include "callbacks/trace/format/catalogue.hpp"

namespace lifeline::analysis {
namespace {

using reader::Call;
using reader::Exit;
using reader::RegionKind;

void copy(const format::List& list, std::vector<uint64_t>& values) {
  values.clear();
  list.for_each([&](uint64_t value) { values.push_back(value); });
}

}  // namespace

void Profiler::begin_thread(const reader::Thread& thread) {
  process_ = &run_.processes[thread.process];
  thread_ = {};
  activity_ = Activity::useful;
  activity_since_ = thread.begin;
  if (sums_.size() < process_->regions.size()) {
    sums_.resize(process_->regions.size());
    extra_.resize(process_->regions.size());
  }
}

void Profiler::change_activity(Activity activity, Time now) {
  thread_.time[std::exchange(activity_, activity)] += now - std::exchange(activity_since_, now);
  if (activity == Activity::openmp_overhead && !std::exchange(thread_.starts_teams, true))
    thread_.mpi_before_teams = thread_.time[Activity::mpi];
}

Profiler::Facts& Profiler::facts_of(Call& call) {
  if (call.mark == 0) {
    if (free_marks_.empty()) {
      facts_.emplace_back();
      free_marks_.push_back(facts_.size());
    }
    call.mark = free_marks_.back();
    free_marks_.pop_back();
  }
  return facts_[call.mark - 1];
}

void Profiler::record(const format::RawRecord& record, Time now, Call* innermost) {
  ++records[record.kind];
  thread_.events += format::catalogue[record.kind].role == format::Role::event;
  switch (record.kind) {
    case format::Value::record_kind: {
      const auto [label, value] = record.as<format::Value>();
      return values[process_->region(label).region].add(
          {1, value, value, static_cast<double>(value)});
    }
    case format::Progress::record_kind:
      return values[process_->region(record.as<format::Progress>().label).region].add({1, 1, 1, 1});
    case format::CounterTotals::record_kind: {
      thread_.counters = {};
      size_t place = 0;
      return record.as<format::CounterTotals>().values.for_each([&](uint64_t value) {
        if (place < process_->counters.size())
          thread_.counters.add(process_->counters[place++], value);
      });
    }
    case format::CountersAtLeave::record_kind:
      counters_read_at_ = now;
      counters_used_at_.reset();
      return copy(record.as<format::CountersAtLeave>().values, counters_at_leave_);
    default:
      if (innermost == nullptr) return;
  }
  if (record.is<format::CountersAtEnter>()) {
    copy(record.as<format::CountersAtEnter>().values, facts_of(*innermost).counters_at_enter);
  } else if (record.is<format::SyncObject>()) {
    const auto use = record.as<format::SyncObject>();
    facts_of(*innermost).lock = {use.object, use.site, record.time};
  } else if (record.is<format::FailedPolls>()) {
    const auto polls = record.as<format::FailedPolls>();
    facts_of(*innermost).polls = polls.count;
    facts_of(*innermost).polled = process_->clock.duration(polls.ticks);
  }
}

void Profiler::leave_special(const Call& call, Time now, Exit exit) {
  RegionTotals& extra = extra_[call.local_id];
  extra.count -= call.resumed;
  // A worker is idle to its end.
  extra.unfinished += exit == Exit::unfinished && call.kind != RegionKind::openmp_idle;
  thread_.in_openmp |=
      call.kind >= RegionKind::openmp_parallel && call.kind <= RegionKind::openmp_wait;
  if (process_->region(call.local_id).activity == Activity::mpi_setup) {
    auto& span =
        working.try_emplace(process_->index, reader::Interval{0, reader::never}).first->second;
    const bool is_end = run_.regions[call.region].name == "MPI_Finalize";
    (is_end ? span.end : span.begin) = is_end ? call.begin : now;
  }
  if (call.mark == 0) return;
  Facts& facts = facts_[call.mark - 1];
  apply(facts, call, now - call.begin, exit);
  if (exit == Exit::split) return;
  facts.lock.reset();
  facts.counters_at_enter.clear();
  facts.polls = 0;
  free_marks_.push_back(call.mark);
}

void Profiler::apply(const Facts& facts, const Call& call, Time duration, Exit exit) {
  RegionTotals& extra = extra_[call.local_id];
  // What MPI or OpenMP wait for on the program's behalf is already counted as theirs.
  if (facts.lock && call.activity == process_->region(call.local_id).activity) {
    locks.add(*process_, call, *facts.lock, duration, exit);
  }
  if (facts.polls != 0 && exit != Exit::split) {
    const Time between_polls = std::max<Time>(duration - call.inner - facts.polled, 0);
    extra.count += facts.polls - 1;
    extra.total -= call.recursive ? 0 : between_polls;
    extra.self -= between_polls;
    thread_.time[call.activity] -= between_polls;
    thread_.time[Activity::useful] += between_polls;
  }
  const size_t count = process_->region_counters.size();
  if (exit != Exit::left || facts.counters_at_enter.empty()) return;
  const Time now = call.begin + duration;
  if (!counters_used_at_) counters_used_at_ = now;
  if (!call.recursive && counters_used_at_ == now) {
    for (size_t i = 0;
         i < std::min({count, facts.counters_at_enter.size(), counters_at_leave_.size()}); ++i) {
      // A reading that is older than the call belongs to another one.
      if (counters_read_at_ < call.begin || counters_at_leave_[i] < facts.counters_at_enter[i])
        continue;
      extra.counters.add(process_->region_counters[i],
                         counters_at_leave_[i] - facts.counters_at_enter[i]);
    }
  }
}

void Profiler::flush_regions() {
  const bool keep = (thread_regions_ += entered_.size()) <= Profile::max_thread_regions;
  for (const uint32_t id : entered_) {
    const Sums sums = std::exchange(sums_[id], {});
    RegionTotals totals = std::exchange(extra_[id], {});
    totals.region = process_->region(id).region;
    totals.threads = 1;
    totals.count += sums.leaves;
    totals.self += sums.self;
    totals.longest_thread = totals.total += sums.total;
    regions[totals.region].add(totals);
    if (keep) thread_.regions.push_back(std::move(totals));
  }
  entered_.clear();
}

void Profiler::settle_time() {
  TimeSplit& time = thread_.time;
  // A pause shows as time outside regions, or in the region that a worker idles in.
  Time& resting =
      time[time[Activity::openmp_idle] > time.useful() ? Activity::openmp_idle : Activity::useful];
  time.paused = std::min(process_->pauses.total_in({thread_.begin, thread_.end}), resting);
  resting -= time.paused;
  // A thread that hardly ran and was hardly ever in a region sleeps in some call that is not
  // traced, as a shell or a library's helper does.
  Time in_regions = 0;
  for (const uint32_t id : entered_) in_regions += sums_[id].self;
  const bool untraced = entered_.empty() || (thread_.number != 0 && !thread_.in_openmp &&
                                             time.mpi() == 0 && in_regions < time.useful() / 20);
  const auto cpu_time =
      static_cast<Time>(thread_.counters.of(reader::cpu_time_counter).value_or(INT64_MAX));
  if (untraced && cpu_time >= 0 && cpu_time < time.useful() / 20) {
    time[Activity::other_wait] += time.useful() - cpu_time;
    time[Activity::useful] = cpu_time;
  }
}

ThreadProfile& Profiler::finish_thread(const reader::Thread& thread) {
  change_activity(Activity::useful, thread.end);
  static_cast<reader::Thread&>(thread_) = thread;
  // The totals are those of its whole life.
  if (thread.begin == selection_.from && thread.begin > process_->begin) thread_.counters = {};
  thread_.events += thread.crossings;
  settle_time();
  flush_regions();
  return thread_;
}

}  // namespace lifeline::analysis
