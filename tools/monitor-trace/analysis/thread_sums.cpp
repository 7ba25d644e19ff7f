#include "tools/monitor-trace/analysis/thread_sums.hpp"

#include <map>
#include <set>

#include "tools/monitor-trace/analysis/thread_store.hpp"

namespace lifeline::analysis {
namespace {

constexpr uint64_t most_listed_singly = 10'000;
// A program may name each thread after its job.
constexpr size_t most_stems = 100;

// Finds the entries of one process that its later threads are added to.
class Kinds {
 public:
  // The place of the thread's kind in the list; `next` if it is the first of that.
  size_t place_of(const ThreadProfile& thread, size_t next) {
    const std::string_view stem = name_stem(thread.name);
    auto known = stems_.find(stem);
    if (known == stems_.end()) known = stems_.emplace(stems_.size() < most_stems ? stem : "").first;
    const Kind kind{thread.stream,
                    thread.start_routine.binary,
                    thread.start_routine.offset,
                    &*known,
                    thread.ending,
                    thread.in_openmp,
                    thread.is_openmp_worker(),
                    thread.is_asleep()};
    return places_.try_emplace(kind, next).first->second;
  }

 private:
  using Kind = std::tuple<uint32_t, uint32_t, uint64_t, const std::string*, format::ThreadEnding,
                          bool, bool, bool>;

  std::set<std::string, std::less<>> stems_;
  std::map<Kind, size_t> places_;
};

void add(ThreadProfile& sum, const ThreadProfile& thread) {
  ++sum.count;
  sum.begin = std::min(sum.begin, thread.begin);
  sum.end = std::max(sum.end, thread.end);
  sum.time.add(thread.time);
  sum.events += thread.events;
  sum.counters.add(thread.counters);
  if (sum.name == thread.name) return;
  const std::string_view stem = name_stem(thread.name);
  sum.name = name_stem(sum.name) == stem ? stem : "";
}

}  // namespace

std::vector<ThreadProfile> list_threads(const ThreadStore& store) {
  const bool sums = store.size() > most_listed_singly;
  std::vector<ThreadProfile> list;
  Kinds kinds;
  store.for_each([&](const ThreadProfile& thread) {
    if (!list.empty() && list.back().process != thread.process) kinds = {};
    const size_t place =
        sums && thread.number != 0 ? kinds.place_of(thread, list.size()) : list.size();
    if (place < list.size()) return add(list[place], thread);
    list.emplace_back(thread).regions = std::vector<RegionTotals>();
  });
  return list;
}

std::string_view name_stem(std::string_view name) {
  const size_t last = name.find_last_not_of("0123456789 -_#:/.");
  return last == std::string_view::npos ? name : name.substr(0, last + 1);
}

}  // namespace lifeline::analysis
