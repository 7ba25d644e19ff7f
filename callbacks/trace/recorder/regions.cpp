#include "callbacks/trace/recorder/regions.hpp"

#include "callbacks/trace/recorder/events.hpp"
#include "callbacks/trace/recorder/memory.hpp"
#include "callbacks/trace/recorder/modules.hpp"
#include "callbacks/trace/recorder/sections.hpp"

namespace lifeline::trace {
namespace {

constexpr size_t first_table_size = 256;

struct Key {
  RegionKind kind;
  std::string_view name;
  format::Address address;
  const Module* module;  // Tells apart the libraries that have held the address.

  bool operator==(const Key&) const = default;

  size_t hash() const {
    uint64_t mixed = address + static_cast<uint64_t>(kind);
    for (const char c : name) mixed = (mixed ^ static_cast<uint8_t>(c)) * 0x100000001b3;
    return mixed * 0x9e3779b97f4a7c15 >> 32;
  }
};

// Its name follows it in memory.
struct Region {
  Key key;
  RegionId id;
  std::atomic<bool> in_file;
};

// Open addressing, at most half full, and read without the lock. The places follow it in memory.
struct Table {
  size_t size;

  std::atomic<Region*>* places() { return reinterpret_cast<std::atomic<Region*>*>(this + 1); }

  // The key's place and what is there, or a free place and null.
  std::pair<std::atomic<Region*>*, Region*> find(const Key& key) {
    for (size_t i = key.hash();; ++i) {
      std::atomic<Region*>& place = places()[i & (size - 1)];
      Region* const region = place.load(std::memory_order_acquire);
      if (region == nullptr || region->key == key) return {&place, region};
    }
  }

  template <class Function>
  void for_each(Function function) {
    for (size_t i = 0; i < size; ++i) {
      if (Region* const region = places()[i]) function(*region);
    }
  }
};

constinit std::atomic<Table*> regions{nullptr};
constinit RegionId last_id = 0;

Table* table_with_room() {
  Table* const old = regions;
  if (old != nullptr && last_id < old->size / 2) return old;
  const size_t size = old != nullptr ? old->size * 2 : first_table_size;
  auto* const table = make<Table>(size * sizeof(std::atomic<Region*>));
  if (table == nullptr) return nullptr;
  table->size = size;
  if (old != nullptr)
    old->for_each([&](Region& region) { *table->find(region.key).first = &region; });
  return regions = table;
}

void write_definition(Region& region) {
  emit(format::RegionDefinition{region.id, region.key.kind, region.key.address, region.key.name});
  region.in_file = true;
}

RegionId add(const Key& key) {
  const ProcessLock lock;
  Table* const table = table_with_room();
  if (table == nullptr) return 0;
  auto [place, region] = table->find(key);
  if (region == nullptr) {
    region = make<Region>(key.name.size());
    if (region == nullptr) return 0;
    auto* const name = reinterpret_cast<char*>(region + 1);
    std::copy(key.name.begin(), key.name.end(), name);
    region->key = key;
    region->key.name = {name, key.name.size()};
    region->id = ++last_id;
    *place = region;
  }
  if (!region->in_file) write_definition(*region);
  return region->id;
}

// A library's constructors run before its dlopen has returned.
const Module* current_module_at(format::Address address) {
  if (address == 0) return nullptr;
  if (modules_closing != 0 || module_at(address) == nullptr) refresh_modules();
  return module_at(address);
}

}  // namespace

RegionId define_region(RegionKind kind, std::string_view name, format::Address address) {
  if (!ensure_started()) return 0;
  name = {name.data(), std::min(name.size(), format::max_text_bytes)};
  const Key key{kind, name, address, current_module_at(address)};
  Table* const table = regions.load(std::memory_order_acquire);
  const Region* const region = table != nullptr ? table->find(key).second : nullptr;
  return region != nullptr && region->in_file ? region->id : add(key);
}

// A region of an unloaded library would be named after whatever holds its address now.
void repeat_regions() {
  Table* const table = regions;
  if (table == nullptr) return;
  table->for_each([](Region& region) {
    region.in_file = false;
    if (region.key.module == nullptr || region.key.module->loaded) write_definition(region);
  });
}

RegionId NamedRegion::define() { return id_ = define_region(kind_, name_); }

}  // namespace lifeline::trace
