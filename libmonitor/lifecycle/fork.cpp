#include "libmonitor/lifecycle/fork.hpp"

#include <new>

#include "libmonitor/lifecycle/dispatch.hpp"
#include "libmonitor/lifecycle/exit.hpp"
#include "libmonitor/lifecycle/signal_actions.hpp"
#include "libmonitor/lifecycle/start.hpp"
#include "libmonitor/lifecycle/thread.hpp"
#include "libmonitor/sys/free_list.hpp"

namespace lifeline::core {

struct alignas(sys::cache_line) ForkData {
  std::atomic<ForkData*> next_free{nullptr};

  void** of_clients() { return reinterpret_cast<void**>(this + 1); }
};

namespace {

constinit sys::FreeList<ForkData> spare;

ForkData* acquire() {
  if (ForkData* data = spare.pop()) return data;
  void* memory = process.arena.allocate(sizeof(ForkData) + clients.all.size() * sizeof(void*));
  return memory != nullptr ? new (memory) ForkData : nullptr;
}

}  // namespace

ForkData* begin_fork() {
  const Section section;
  const bool all_begun = process.phase == Phase::running && clients.begun == clients.all.size();
  ForkData* data = all_begun && is_reported() ? acquire() : nullptr;
  if (data == nullptr) return nullptr;
  debug("pre_fork");
  const CallbackScope scope;
  for (size_t i = 0; i < clients.all.size(); ++i) {
    data->of_clients()[i] = ask(i, &monitor_client::pre_fork, nullptr);
  }
  return data;
}

void end_fork_in_parent(ForkData* data, pid_t child) {
  if (data == nullptr) return;
  const CallbackScope scope;
  // A thread that is still live holds fini_process back.
  const bool live = local.thread != nullptr && local.thread->state == ThreadState::live;
  if (live || process.phase < Phase::shootdown) {
    debug("post_fork ", child);
    for (size_t i = clients.all.size(); i-- > 0;) {
      tell(i, &monitor_client::post_fork, child, data->of_clients()[i]);
    }
  }
  spare.push(data);
}

void end_fork_in_child(Fork& fork) {
  ForkData* data = std::exchange(fork.data, nullptr);
  local.deferred_fatal_signal = 0;
  const Section section;
  process.pid = sys::process_id();
  process.threaded = false;
  unlock_actions_in_child();
  // Another thread may have been in the middle of fini_process when the memory was copied.
  if (process.phase >= Phase::shootdown) data = nullptr;
  // Whether the child is monitored follows from its pre_fork, not from the parent's phase now.
  if (data != nullptr) {
    process.phase = Phase::running;
  } else if (fork.with_callbacks && local.callback_depth == 0 && process.phase != Phase::fresh) {
    process.phase = Phase::ended;
  }
  forget_exit_of_parent();
  reset_registry(local.thread);
  become_main_thread();
  if (process.phase == Phase::ended && local.thread != nullptr) local.thread->initialised = 0;
  if (data == nullptr) return;
  init_clients(data->of_clients());
  spare.push(data);
}

bool enter_fork_child() {
  Fork* fork = std::exchange(local.fork, nullptr);
  if (fork != nullptr) end_fork_in_child(*fork);
  return fork != nullptr;
}

}  // namespace lifeline::core
