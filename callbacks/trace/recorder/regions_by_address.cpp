#include "callbacks/trace/recorder/memory.hpp"
#include "callbacks/trace/recorder/modules.hpp"
#include "callbacks/trace/recorder/regions.hpp"
#include "callbacks/trace/recorder/sections.hpp"

namespace lifeline::trace {

constexpr size_t first_cache_size = 64;

constinit RegionsByAddress::Entry RegionsByAddress::absent{};
constinit RegionsByAddress* RegionsByAddress::caches = nullptr;

RegionsByAddress::Table* RegionsByAddress::table_with_room() {
  Table* const old = table_;
  if (old != nullptr && old->used < old->mask / 4) return old;
  const size_t size = old != nullptr ? (old->mask + 1) * 2 : first_cache_size;
  auto* const table = make<Table>(size * sizeof(Entry));
  if (table == nullptr) return nullptr;
  table->mask = size - 1;
  for (size_t i = 0; old != nullptr && i <= old->mask; ++i) {
    const Entry& entry = old->entries()[i];
    if (entry.id != 0) table->insert(entry.address, entry.id);
  }
  if (old == nullptr) next_ = std::exchange(caches, this);
  return table_ = table;
}

void RegionsByAddress::Table::insert(const void* address, RegionId id) {
  Entry& entry = entry_for(address, true);
  used += entry.address == nullptr;
  entry.id.store(id, std::memory_order_relaxed);
  entry.address.store(address, std::memory_order_release);
}

RegionId RegionsByAddress::define(const void* address) {
  if (this_thread.uninterrupted) return 0;
  const RegionId id = define_region(kind_, name_, reinterpret_cast<format::Address>(address));
  if (id == 0 || address == nullptr || modules_closing != 0) return id;
  const ProcessLock lock;
  Table* const table = modules_closing == 0 ? table_with_room() : nullptr;
  if (table != nullptr) table->insert(address, id);
  return id;
}

void RegionsByAddress::forget_all() {
  const ProcessLock lock;
  for (const RegionsByAddress* cache = caches; cache != nullptr; cache = cache->next_) {
    const Table* const table = cache->table_;
    for (size_t i = 0; table != nullptr && i <= table->mask; ++i) {
      table->entries()[i].id.store(0, std::memory_order_relaxed);
    }
  }
}

}  // namespace lifeline::trace
