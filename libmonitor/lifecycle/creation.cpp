#include "libmonitor/lifecycle/creation.hpp"

#include <alloca.h>

#include <algorithm>

#include "libmonitor/lifecycle/dispatch.hpp"
#include "libmonitor/lifecycle/fork.hpp"
#include "libmonitor/lifecycle/shootdown.hpp"
#include "libmonitor/lifecycle/signal_mask.hpp"
#include "libmonitor/lifecycle/start.hpp"
#include "libmonitor/lifecycle/thread.hpp"
#include "libmonitor/lifecycle/trampolines.hpp"

namespace lifeline::core {

// One pthread_create, from the program's call to its return.
struct Creation {
  monitor_thread_info info;
  Creation* outer = local.creation;
  bool in_thread_callbacks = false;
  int error = 0;
};

namespace {

constinit std::atomic<int> last_number{0};
constinit std::atomic<size_t> clients_told_of_threads{0};
constinit pthread_key_t adoption_key{};

// A thread that a thread callback starts would cause that callback again, without end.
bool is_in_thread_callback(const Creation& creation) {
  if (creation.outer != nullptr && creation.outer->in_thread_callbacks) return true;
  if (local.thread == nullptr) return false;
  const ThreadState state = local.thread->state;
  return state == ThreadState::starting || state == ThreadState::finishing;
}

void announce_thread_support(size_t client_count) {
  size_t told = clients_told_of_threads;
  while (told < client_count) {
    if (clients_told_of_threads.compare_exchange_strong(told, told + 1)) {
      tell(told++, &monitor_client::init_thread_support);
    }
  }
}

// Counts in `agreed` the clients that want the thread, up to one that refuses it.
void pre_create(void** data, size_t client_count, size_t& agreed) {
  const CallbackScope scope;
  announce_thread_support(client_count);
  for (; agreed < client_count; ++agreed) {
    data[agreed] = ask(agreed, &monitor_client::thread_pre_create, nullptr);
    if (data[agreed] == MONITOR_IGNORE_NEW_THREAD) return;
  }
}

void post_create(void** data, size_t& agreed) {
  const CallbackScope scope;
  while (agreed > 0) {
    --agreed;
    tell(agreed, &monitor_client::thread_post_create, data[agreed]);
  }
}

bool has_own_stack(const pthread_attr_t& attributes) {
  void* lowest = nullptr;
  size_t size = 0;
  pthread_attr_getstack(&attributes, &lowest, &size);
  return reinterpret_cast<uintptr_t>(lowest) + size != 0;
}

// The program's attributes, or a copy with the stack size that the clients want.
class Attributes {
 public:
  Attributes(const pthread_attr_t* given, size_t client_count) : chosen_(given) {
    if (client_count == 0 || !anyone_listens(&monitor_client::reset_stacksize)) return;
    if (given != nullptr) {
      if (has_own_stack(*given)) return;
      copy_ = *given;  // shares its CPU set and signal mask, so it must not be destroyed
    } else {
      owned_ = pthread_getattr_default_np(&copy_) == 0;
      if (!owned_) return;
    }
    size_t size = 0;
    pthread_attr_getstacksize(&copy_, &size);
    const CallbackScope scope;
    for (size_t i = 0; i < client_count; ++i) {
      size = ask(i, &monitor_client::reset_stacksize, size, size);
    }
    if (pthread_attr_setstacksize(&copy_, size) == 0) chosen_ = &copy_;
  }
  ~Attributes() {
    if (owned_) pthread_attr_destroy(&copy_);
  }
  Attributes(const Attributes&) = delete;
  Attributes& operator=(const Attributes&) = delete;

  const pthread_attr_t* get() const { return chosen_; }

 private:
  const pthread_attr_t* chosen_;
  pthread_attr_t copy_{};
  bool owned_ = false;
};

void describe(Thread& thread, size_t client_count, bool ignored) {
  thread.number = ignored ? -1 : ++last_number;
  thread.client_count = client_count;
  thread.ignored = ignored;
  thread.routine = nullptr;
  thread.stack_bottom = nullptr;
}

}  // namespace

int create_thread(PthreadCreate* real, void* call_site, pthread_t* handle,
                  const pthread_attr_t* attributes, StartRoutine* routine, void* argument) {
  if (!has_own_memory() && !enter_fork_child()) return real(handle, attributes, routine, argument);
  const Section section;
  Creation creation{{call_site, reinterpret_cast<void*>(routine)}};
  const sys::Finally ended([&] { local.creation = creation.outer; });
  local.creation = &creation;
  begin_process();
  if (!process.threaded) {
    hide_shootdown_from_debugger();
    process.threaded = true;
  }
  Thread* thread = acquire_slot();
  if (thread == nullptr) return real(handle, attributes, routine, argument);

  const bool wanted = process.phase == Phase::running && !local.ignored &&
                      !local.new_threads_disabled && !is_in_thread_callback(creation);
  creation.in_thread_callbacks = true;
  const size_t client_count = wanted ? clients.begun.load() : 0;
  // The thread may have ended, and its slot be taken again, before `real` returns.
  auto** data = static_cast<void**>(alloca(client_count * sizeof(void*)));
  size_t agreed = 0;
  const sys::Finally announced([&] { post_create(data, agreed); });
  if (wanted) pre_create(data, client_count, agreed);
  const bool ignored = !wanted || agreed < client_count;
  describe(*thread, client_count, ignored);
  std::copy_n(data, agreed, thread->data());
  thread->routine = routine;
  thread->argument = argument;
  thread->hidden_mask = hidden_mask_for_new_thread(attributes);

  int number = thread->number;
  const Attributes resized(attributes, ignored ? 0 : client_count);
  if (!ignored) count_threads(+1);
  const int error = real(handle, resized.get(), monitor_begin_thread, thread);
  debug("pthread_create: thread ", number, ", error ", error);
  if (error != 0) {
    if (!ignored) count_threads(-1);
    last_number.compare_exchange_strong(number, number - 1);
    release_slot(thread);
  }
  creation.error = error == 0 && ignored ? ECANCELED : error;
  return error;
}

void prepare_for_adoption() {
  pthread_key_create(&adoption_key, [](void*) {
    leave_thread(local.end != 0 ? MONITOR_THREAD_EXITED : MONITOR_THREAD_RETURNED);
  });
}

LIFELINE_EXPORT int monitor_adopt_thread() {
  if (local.thread == nullptr) {
    if (process.phase != Phase::running || local.ignored || local.end != 0 ||
        local.section_depth != 0 || !is_own_process()) {
      return -1;
    }
    const CallbackScope scope;
    Thread* thread = acquire_slot();
    if (thread == nullptr) return -1;
    process.threaded = true;
    describe(*thread, clients.begun, false);
    announce_thread_support(thread->client_count);
    pthread_setspecific(adoption_key, thread);
    hide_reserved_signals();
    count_threads(+1);
    begin_thread(thread);
  }
  const ThreadState state = local.thread->state;
  const bool monitored = state == ThreadState::live || state == ThreadState::starting;
  return monitored && process.phase != Phase::fresh && process.phase != Phase::ended ? 0 : -1;
}

LIFELINE_EXPORT int monitor_get_new_thread_info(monitor_thread_info* info) {
  if (local.creation == nullptr || info == nullptr) return 1;
  *info = local.creation->info;
  return 0;
}

LIFELINE_EXPORT int monitor_get_create_error() {
  return local.creation != nullptr ? local.creation->error : 0;
}

}  // namespace lifeline::core
