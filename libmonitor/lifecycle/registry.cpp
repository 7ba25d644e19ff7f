#include "libmonitor/lifecycle/registry.hpp"

#include <cstring>
#include <new>

#include "libmonitor/sys/free_list.hpp"

namespace lifeline::core {
namespace {

constinit std::atomic<Thread*> slots{nullptr};
constinit sys::FreeList<Thread> spare;

size_t tail_size() { return clients.storage_size + clients.all.size() * sizeof(void*); }

}  // namespace

Thread* acquire_slot() {
  if (Thread* thread = spare.pop()) {
    memset(thread->storage(), 0, tail_size());
    return thread;
  }
  void* memory = process.arena.allocate(sizeof(Thread) + tail_size());
  if (memory == nullptr) return nullptr;
  auto* thread = new (memory) Thread{};
  thread->next = slots;
  while (!slots.compare_exchange_weak(thread->next, thread)) {
  }
  return thread;
}

void release_slot(Thread* thread) { spare.push(thread); }

Thread* first_slot() { return slots; }

void reset_registry(Thread* survivor) {
  if (survivor != nullptr) survivor->next = nullptr;
  slots = survivor;
  spare.clear();
}

}  // namespace lifeline::core
