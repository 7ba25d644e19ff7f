// We count with a private copy of libpapi. With a shared one, a program that uses PAPI itself could
// not start a set beside ours, and its PAPI_shutdown would take ours away.

#include "callbacks/trace/recorder/papi.hpp"

#include "callbacks/trace/format/counter_choice.hpp"
#include "callbacks/trace/format/papi_library.hpp"
#include "callbacks/trace/recorder/memory.hpp"
#include "callbacks/trace/recorder/papi_descriptors.hpp"
#include "callbacks/trace/recorder/private_library.hpp"
#include "callbacks/trace/recorder/sections.hpp"
#include "libmonitor/sys/stack_pool.hpp"

namespace lifeline::trace::papi {
namespace {

constinit format::PapiLibrary library;
constinit sys::StackPool stacks;
constinit pid_t loaded_in = 0;
constinit int codes[format::max_papi_counters];
constinit size_t code_count = 0;  // 0 unless PAPI is ready in this process.

constinit sys::Lock set_up_lock;
constinit std::atomic<bool> setting_up{false};  // A fork meanwhile inherits PAPI half changed.
constinit size_t free_sets = 0;
constinit bool has_warned = false;

// PAPI needs more stack than a small thread or an alternate signal stack has.
template <class Work>
void call_papi(Work work) {
  const Uninterrupted uninterrupted;
  stacks.run(work);
}

template <class Work>
void set_up(Work work) {
  call_papi([&] {
    const sys::Locked locked(set_up_lock);
    setting_up = true;
    work();
    setting_up = false;
  });
}

void complain(std::string_view what, std::string_view name, int status) {
  if (std::exchange(has_warned, true)) return;
  const char* const cause = status != PAPI_OK ? library.PAPI_strerror(status) : nullptr;
  format::FixedText<300> message;
  message << "PAPI counts are missing: " << what << name;
  if (cause != nullptr) message << " (" << cause << ")";
  warn(message.view());
}

bool open_library() {
  const Replacement replacements[] = {{"syscall", reinterpret_cast<void*>(system_call)},
                                      {"close", reinterpret_cast<void*>(close_descriptor)}};
  void* const original = format::PapiLibrary::open();
  const bool opened = library.bind(load_private_copy(original, replacements));
  if (original != nullptr) dlclose(original);
  dlerror();
  return opened;
}

// PAPI moves its table of sets as it grows, under readers that take no lock. So it grows now.
bool reserve_sets(size_t count) {
  auto* const sets = static_cast<int*>(arena.allocate(count * sizeof(int)));
  if (sets == nullptr) return false;
  for (free_sets = 0; free_sets < count; ++free_sets) {
    sets[free_sets] = PAPI_NULL;
    if (library.PAPI_create_eventset(&sets[free_sets]) != PAPI_OK) break;
  }
  for (size_t i = free_sets; i-- > 0;) library.PAPI_destroy_eventset(&sets[i]);
  return true;
}

// Names are resolved here, once, because threads that do it side by side fail at random.
void initialise(std::span<const std::string_view> names, size_t descriptors) {
  int status = library.initialise();
  if (status == PAPI_OK) {
    status = library.PAPI_thread_init([]() -> unsigned long { return sys::thread_id(); });
  }
  if (status != PAPI_OK) return complain("PAPI does not start", "", status);
  for (size_t i = 0; i < names.size(); ++i) {
    format::FixedText<PAPI_HUGE_STR_LEN> name;
    for (const char c : names[i]) name << format::CounterChoice::papi_letter(names[i], c);
    status = library.PAPI_event_name_to_code(name.c_str(), &codes[i]);
    if (status != PAPI_OK) return complain("there is no counter ", names[i], status);
  }
  if (reserve_sets(descriptors / names.size())) code_count = names.size();
}

}  // namespace

// A fork child initialises PAPI again. Stopping or shutting down would freeze the parent's counts.
void load(std::span<const std::string_view> names) {
  if (std::exchange(loaded_in, sys::process_id()) == sys::process_id()) return;
  const bool is_usable = code_count != 0 && !setting_up;
  code_count = 0;
  set_up_lock.reset();
  set_up([&] {
    const size_t descriptors = begin_descriptors();
    if (!is_usable && !open_library()) return complain("libpapi cannot be loaded", "", PAPI_OK);
    initialise(names, descriptors);
  });
}

int start_thread() {
  int set = PAPI_NULL;
  if (code_count == 0 || loaded_in != sys::process_id()) return -1;
  set_up([&] {
    if (free_sets == 0) return complain("too many threads for `ulimit -n`", "", PAPI_OK);
    const int status = library.start(codes, code_count, set);
    if (status == PAPI_OK) return void(--free_sets);
    complain("a thread cannot start counting", "", status);
    library.PAPI_unregister_thread();
  });
  return set == PAPI_NULL ? -1 : set;
}

void stop_thread(int set) {
  set_up([&] {
    library.discard(set);
    library.PAPI_unregister_thread();
    ++free_sets;
  });
}

bool read(int set, uint64_t* values) {
  int status = PAPI_OK;
  call_papi([&] { status = library.PAPI_read(set, reinterpret_cast<long long*>(values)); });
  return status == PAPI_OK;
}

}  // namespace lifeline::trace::papi
