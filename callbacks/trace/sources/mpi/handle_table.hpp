#pragma once

#include <atomic>
#include <cstring>
#include <utility>

#include "callbacks/trace/sources/mpi/adapter.hpp"
#include "callbacks/trace/sources/mpi/pool.hpp"

namespace lifeline::trace::mpi {

// Finds nodes by their member `handle`, and chains them through their member `next`. Several may
// have one handle; the newest comes first. The caller holds the Guard.
template <class Node>
class HandleTable {
 public:
  // This alone needs no Guard.
  bool empty() const { return size_.load(std::memory_order_relaxed) == 0; }

  void insert(Node* node) {
    if (resize(+1) > mask_) grow();
    push(node);
  }

  // The link to the first node with this handle that `accept` takes, or a link that holds null.
  template <class Accept>
  Node*& find(Handle handle, Accept accept) {
    Node** link = &bucket(handle);
    while (*link != nullptr && ((*link)->handle != handle || !accept(**link))) {
      link = &(*link)->next;
    }
    return *link;
  }
  Node*& find(Handle handle) {
    return find(handle, [](const Node&) { return true; });
  }

  // Takes out the node that a link from `find` leads to, if any.
  Node* remove(Node*& link) {
    if (link == nullptr) return nullptr;
    resize(-1);
    return std::exchange(link, link->next);
  }

 private:
  size_t resize(int change) {
    const size_t size = size_.load(std::memory_order_relaxed) + change;
    size_.store(size, std::memory_order_relaxed);
    return size;
  }

  Node*& bucket(Handle handle) {
    return buckets_ != nullptr ? buckets_[handle * 0x9e3779b97f4a7c15 >> 32 & mask_] : only_bucket_;
  }

  void push(Node* node) { node->next = std::exchange(bucket(node->handle), node); }

  // With no memory to be had, the chains just get longer.
  void grow() {
    const size_t count = mask_ + 1;
    auto* const larger = static_cast<Node**>(take_block(4 * count * sizeof(void*)));
    if (larger == nullptr) return;
    std::memset(larger, 0, 4 * count * sizeof(void*));
    Node** const old = std::exchange(buckets_, larger);
    mask_ = 4 * count - 1;
    for (size_t i = 0; i < count; ++i) {
      Node* oldest_first = reversed(old != nullptr ? old[i] : only_bucket_);
      while (oldest_first != nullptr) push(std::exchange(oldest_first, oldest_first->next));
    }
    give_back(old, count * sizeof(void*));
  }

  static Node* reversed(Node* chain) {
    Node* result = nullptr;
    while (chain != nullptr) {
      Node* const node = std::exchange(chain, chain->next);
      node->next = std::exchange(result, node);
    }
    return result;
  }

  Node** buckets_ = nullptr;
  Node* only_bucket_ = nullptr;
  size_t mask_ = 0;
  std::atomic<size_t> size_{0};
};

}  // namespace lifeline::trace::mpi
