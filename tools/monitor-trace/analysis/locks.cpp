#include "tools/monitor-trace/analysis/locks.hpp"

#include <tuple>

#include "tools/monitor-trace/support/parallel.hpp"

namespace lifeline::analysis {
namespace {

using reader::Code;
using reader::RegionKind;

// A program may make a lock for each of millions of items.
constexpr size_t max_entries = 200'000;

template <class Item>
void sort_by_wait(std::vector<Item>& items) {
  std::stable_sort(items.begin(), items.end(), [](const Item& a, const Item& b) {
    return std::tie(a.totals.time, a.totals.operations) >
           std::tie(b.totals.time, b.totals.operations);
  });
}

}  // namespace

void LockCollector::add(const reader::Process& process, const reader::Call& call, const Use& use,
                        Time duration, reader::Exit exit) {
  Key key{use.object, use.site, process.index, call.region};
  auto entry = entries_.find(key);
  if (entry == entries_.end()) {
    if (entries_.size() >= max_entries / worker_count()) key.object = Lock::many;
    const bool is_lock =
        call.kind == RegionKind::lock_wait || call.kind == RegionKind::lock_operation;
    const Entry fresh{process.modules.locate(key.object, use.when),
                      process.modules.locate(use.site, use.when).call_site(),
                      is_lock,
                      {}};
    entry = entries_.try_emplace(key, fresh).first;
  }
  const uint64_t count = call.resumed ? 0 : 1;
  entry->second.totals.add(
      call.kind == RegionKind::lock_operation
          ? WaitTotals{0, count, 0, 0}
          : WaitTotals{count, 0, duration, duration, exit == reader::Exit::unfinished});
}

Locks LockCollector::merge(const std::vector<const LockCollector*>& collectors) {
  using Item = std::pair<const Key, Entry>;
  const auto identity = [](const Item* item) {
    const auto& [key, entry] = *item;
    const bool own =
        entry.variable.binary == Code::no_binary && key.object != 0 && key.object != Lock::many;
    return std::tuple(entry.is_lock, entry.variable, own ? key.process : 0);
  };
  const auto order = [&](const Item* item) {
    return std::tuple(identity(item), item->second.site, item->first.region, item->first.process);
  };
  std::vector<const Item*> items;
  for (const LockCollector* collector : collectors) {
    for (const Item& item : collector->entries_) items.push_back(&item);
  }
  std::sort(items.begin(), items.end(),
            [&](const Item* a, const Item* b) { return order(a) < order(b); });

  Locks all;
  for (size_t i = 0; i < items.size(); ++i) {
    const auto& [key, entry] = *items[i];
    std::vector<Lock>& list = entry.is_lock ? all.locks : all.others;
    if (i == 0 || identity(items[i - 1]) != identity(items[i])) {
      list.push_back({key.process, key.object, entry.variable, {}, {}});
    }
    std::vector<LockSite>& sites = list.back().sites;
    if (sites.empty() || sites.back().code != entry.site || sites.back().region != key.region) {
      sites.push_back({entry.site, key.region, {}});
    }
    sites.back().totals.add(entry.totals);
    list.back().totals.add(entry.totals);
  }
  for (std::vector<Lock>* list : {&all.locks, &all.others}) {
    for (Lock& lock : *list) sort_by_wait(lock.sites);
    sort_by_wait(*list);
  }
  return all;
}

}  // namespace lifeline::analysis
