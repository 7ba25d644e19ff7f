#pragma once

#include <algorithm>
#include <functional>
#include <mutex>
#include <type_traits>
#include <vector>

#include "tools/monitor-trace/support/parallel.hpp"
#include "tools/monitor-trace/support/scratch_file.hpp"

namespace lifeline {

// Sorts any number of plain items in about 24 MB. Each worker sorts what it adds, a batch at a
// time; full batches go to a scratch file, and reading merges them.
template <class Item, class Less = std::less<Item>>
class Sorter {
  static_assert(std::is_trivially_copyable_v<Item>);

 public:
  class Cursor;

  explicit Sorter(size_t memory = 16 << 20)
      : batch_items_(std::max<size_t>(memory / worker_count() / sizeof(Item), 1)),
        memory_(memory),
        batches_(worker_count()) {}

  void add(const Item& item, unsigned worker = 0) {
    std::vector<Item>& batch = batches_[worker].items;
    if (batch.size() == batch.capacity()) [[unlikely]]
      make_room(batch);
    batch.push_back(item);
  }

  // Call once, after the last add.
  void finish() {
    parallel_for(batches_.size(), [&](size_t i, unsigned) { sort(batches_[i].items); });
  }

  uint64_t size() const {
    uint64_t count = spilled_.size() * batch_items_;
    for (const Batch& batch : batches_) count += batch.items.size();
    return count;
  }

  template <class Use>
  void for_each(Use&& use) const {
    for (Cursor cursor(*this); cursor.peek() != nullptr; cursor.pop()) use(*cursor.peek());
  }

 private:
  struct alignas(64) Batch {
    std::vector<Item> items;
  };

  struct Spilled {
    uint64_t offset;
    size_t count;
  };

  // A merge sort, since items come in long rising stretches.
  static void sort(std::vector<Item>& items) {
    if (!std::is_sorted(items.begin(), items.end(), Less{})) {
      std::stable_sort(items.begin(), items.end(), Less{});
    }
  }

  void make_room(std::vector<Item>& batch) {
    if (batch.size() < batch_items_)
      return batch.reserve(std::min(4 * batch.size() + 64, batch_items_));
    sort(batch);
    const uint64_t offset = file_.append(batch.data(), batch.size() * sizeof(Item));
    const std::lock_guard lock(mutex_);
    spilled_.push_back({offset, batch.size()});
    batch.clear();
  }

  size_t batch_items_;
  size_t memory_;
  std::vector<Batch> batches_;
  std::mutex mutex_;
  std::vector<Spilled> spilled_;
  ScratchFile file_;
};

// Reads a finished Sorter from its least item on. There may be several at once.
template <class Item, class Less>
class Sorter<Item, Less>::Cursor {
 public:
  explicit Cursor(const Sorter& sorter)
      : file_(sorter.file_),
        window_(sorter.memory_ / 2 / sizeof(Item) / std::max<size_t>(sorter.spilled_.size(), 64) +
                1) {
    sources_.reserve(sorter.batches_.size() + sorter.spilled_.size());
    for (const Batch& batch : sorter.batches_) {
      sources_.push_back({batch.items.data(), batch.items.data() + batch.items.size(), {}, {}});
    }
    for (const Spilled& spilled : sorter.spilled_)
      sources_.push_back({nullptr, nullptr, spilled, {}});
    for (Source& source : sources_) {
      if (has_more(source)) heap_.push_back(&source);
    }
    std::make_heap(heap_.begin(), heap_.end(), comes_later);
  }

  // Null at the end. Good until pop.
  const Item* peek() const { return heap_.empty() ? nullptr : heap_.front()->next; }

  void pop() {
    ++heap_.front()->next;
    if (!has_more(*heap_.front())) {
      heap_.front() = heap_.back();
      heap_.pop_back();
    }
    // Unlike std::pop_heap, this stops at once while one source keeps the lead.
    for (size_t at = 0, child = 1; child < heap_.size(); at = child, child = 2 * at + 1) {
      if (child + 1 < heap_.size() && comes_later(heap_[child], heap_[child + 1])) ++child;
      if (!comes_later(heap_[at], heap_[child])) break;
      std::swap(heap_[at], heap_[child]);
    }
  }

 private:
  struct Source {
    const Item* next;
    const Item* end;
    Spilled unread;
    std::vector<Item> window;
  };

  static bool comes_later(const Source* a, const Source* b) { return Less{}(*b->next, *a->next); }

  bool has_more(Source& source) {
    if (source.next != source.end) return true;
    const size_t count = std::min(source.unread.count, window_);
    if (count == 0) return false;
    source.window.resize(count);
    file_.read(source.unread.offset, source.window.data(), count * sizeof(Item));
    source.unread = {source.unread.offset + count * sizeof(Item), source.unread.count - count};
    source.next = source.window.data();
    source.end = source.next + count;
    return true;
  }

  const ScratchFile& file_;
  size_t window_;
  std::vector<Source> sources_;
  std::vector<Source*> heap_;
};

}  // namespace lifeline
