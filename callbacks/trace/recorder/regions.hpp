// Gives regions their ids. Safe in any signal handler. An id stays good in a fork child.
#pragma once

#include <atomic>

#include "callbacks/trace/format/records/regions.hpp"

namespace lifeline::trace {

using format::RegionId;
using format::RegionKind;

// Equal arguments give the same id, at the cost of a hash lookup; the name is copied. Gives 0,
// which may be entered like any other, if the process is not traced or is out of memory.
RegionId define_region(RegionKind kind, std::string_view name, format::Address address = 0);

// The recorder's own: defines the regions again in a fork child's file.
void repeat_regions();

// A region with a fixed name, defined when first used:
//   constinit NamedRegion send{RegionKind::mpi_point_to_point, "MPI_Send"};
class NamedRegion {
 public:
  constexpr NamedRegion(RegionKind kind, const char* name) : kind_(kind), name_(name) {}

  RegionId id() {
    const RegionId id = id_.load(std::memory_order_relaxed);
    return id != 0 ? id : define();
  }

 private:
  RegionId define();

  std::atomic<RegionId> id_{0};
  RegionKind kind_;
  const char* name_;
};

// Regions of one kind and name, told apart by code address. A lookup takes no lock, and code that
// replaces an unloaded library gets new ids. Objects must be static:
//   constinit RegionsByAddress functions{RegionKind::function};
class RegionsByAddress {
 public:
  constexpr explicit RegionsByAddress(RegionKind kind, const char* name = "")
      : kind_(kind), name_(name) {}

  // 0 if the address is not cached.
  [[gnu::always_inline]] RegionId find(const void* address) const {
    const Table* const table = table_.load(std::memory_order_acquire);
    return table != nullptr ? table->entry_for(address).id.load(std::memory_order_relaxed) : 0;
  }

  RegionId at(const void* address) {
    const RegionId id = find(address);
    return id != 0 ? id : define(address);
  }

  // Empties every cache.
  static void forget_all();

 private:
  // A key never changes once it is set, so a racing reader sees its right id or 0.
  struct Entry {
    std::atomic<const void*> address;
    std::atomic<RegionId> id;
  };

  // Open addressing, at most a quarter full. The entries follow it in memory.
  struct alignas(Entry) Table {
    size_t mask;
    size_t used;

    Entry* entries() const { return reinterpret_cast<Entry*>(const_cast<Table*>(this) + 1); }

    void insert(const void* address, RegionId id);

    // The entry with this key; or else one that reads as id 0, and is free if `vacancy` is set.
    [[gnu::always_inline]] Entry& entry_for(const void* address, bool vacancy = false) const {
      for (size_t i = reinterpret_cast<uintptr_t>(address) * 0x9e3779b97f4a7c15 >> 32;; ++i) {
        Entry& entry = entries()[i & mask];
        const void* const key = entry.address.load(std::memory_order_acquire);
        if (key == nullptr) [[unlikely]] {
          return vacancy ? entry : absent;
        }
        if (key == address) [[likely]] {
          return entry;
        }
      }
    }
  };

  RegionId define(const void* address);
  Table* table_with_room();

  static Entry absent;
  static RegionsByAddress* caches;

  std::atomic<Table*> table_{nullptr};
  RegionsByAddress* next_ = nullptr;
  RegionKind kind_;
  const char* name_;
};

}  // namespace lifeline::trace
