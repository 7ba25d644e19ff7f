// What clients may ask about the calling thread, also from a signal handler.
#include "libmonitor/lifecycle/dispatch.hpp"
#include "libmonitor/lifecycle/registry.hpp"

namespace lifeline::core {

LIFELINE_EXPORT int monitor_is_threaded() { return process.threaded; }

LIFELINE_EXPORT int monitor_get_thread_num() {
  return local.thread != nullptr ? local.thread->number : -1;
}

LIFELINE_EXPORT void* monitor_thread_data(const monitor_client* client) {
  const size_t index = index_of(client);
  Thread* thread = local.thread;
  if (thread == nullptr || index == clients.all.size()) return nullptr;
  // Until its init_thread returns, a client's place holds the result of thread_pre_create.
  const bool unset = thread->state == ThreadState::starting && index >= thread->initialised;
  return unset ? nullptr : thread->data()[index];
}

LIFELINE_EXPORT void* monitor_get_user_data() { return monitor_thread_data(&classic_client); }

LIFELINE_EXPORT void* monitor_thread_storage(const monitor_client* client) {
  const size_t index = index_of(client);
  if (local.thread == nullptr || index == clients.all.size()) return nullptr;
  return local.thread->storage() + clients.all[index].storage_offset;
}

LIFELINE_EXPORT void* monitor_get_addr_thread_start() {
  return local.thread != nullptr ? reinterpret_cast<void*>(local.thread->routine) : nullptr;
}

LIFELINE_EXPORT void* monitor_stack_bottom() {
  return local.thread != nullptr ? local.thread->stack_bottom : nullptr;
}

LIFELINE_EXPORT monitor_thread_end monitor_get_thread_end() {
  return static_cast<monitor_thread_end>(local.end);
}

LIFELINE_EXPORT int monitor_block_shootdown() {
  local.shootdown_blocked = true;
  std::atomic_signal_fence(std::memory_order_seq_cst);
  return process.phase >= Phase::exit_begun;
}

LIFELINE_EXPORT void monitor_unblock_shootdown() {
  const Section catch_up_at_end;
  local.shootdown_blocked = false;
}

LIFELINE_EXPORT void monitor_disable_new_threads() { local.new_threads_disabled = true; }

LIFELINE_EXPORT void monitor_enable_new_threads() { local.new_threads_disabled = false; }

}  // namespace lifeline::core
