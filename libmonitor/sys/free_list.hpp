#pragma once

#include <atomic>
#include <cstdint>

namespace lifeline::sys {

// A stack of spare nodes that takes no lock. A node has a member `std::atomic<Node*> next_free`,
// is aligned to 64 bytes, and is never unmapped.
template <class Node>
class FreeList {
 public:
  void push(Node* node) {
    uint64_t head = head_.load(std::memory_order_relaxed);
    do {
      node->next_free.store(node_of(head), std::memory_order_relaxed);
    } while (!head_.compare_exchange_weak(head, successor(head, node)));
  }

  // Null when empty.
  Node* pop() {
    uint64_t head = head_;
    while (Node* node = node_of(head)) {
      Node* next = node->next_free.load(std::memory_order_relaxed);
      if (head_.compare_exchange_weak(head, successor(head, next))) return node;
    }
    return nullptr;
  }

  void clear() { head_ = 0; }

 private:
  // The head holds an address's 42 significant bits and a count of changes, which tells a node
  // that left and came back from one that stayed.
  static constexpr int count_bits = 22;
  static constexpr int alignment_bits = 6;

  static Node* node_of(uint64_t head) {
    return reinterpret_cast<Node*>(head >> count_bits << alignment_bits);
  }
  static uint64_t successor(uint64_t head, Node* node) {
    const uint64_t count = (head + 1) & ((uint64_t{1} << count_bits) - 1);
    return reinterpret_cast<uint64_t>(node) >> alignment_bits << count_bits | count;
  }

  std::atomic<uint64_t> head_{0};
};

}  // namespace lifeline::sys
