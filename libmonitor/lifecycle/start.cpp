#include "libmonitor/lifecycle/start.hpp"

#include <cstdlib>

#include "libmonitor/lifecycle/creation.hpp"
#include "libmonitor/lifecycle/dispatch.hpp"
#include "libmonitor/lifecycle/exit.hpp"
#include "libmonitor/lifecycle/mpi_references.hpp"
#include "libmonitor/lifecycle/objects.hpp"
#include "libmonitor/lifecycle/shootdown.hpp"
#include "libmonitor/lifecycle/signal_actions.hpp"
#include "libmonitor/lifecycle/thread.hpp"

#ifdef MONITOR_STATIC
// Tells launchers that they can enter this program, and a preloaded core to stand by.
MONITOR_NOTE_(".note.lifeline.core", MONITOR_NOTE_CORE, "0");
#endif

namespace lifeline::core {

constinit Process process;
constinit thread_local Local local{};
constinit std::atomic<Role> role{Role::unknown};

namespace {

enum class Library { unopened, open, closed };
constinit std::atomic<Library> library{Library::unopened};

bool is_main_thread() { return sys::thread_id() == process.pid; }

[[gnu::constructor]] void at_load(int argc, char** argv) {
  process.argc = argc;
  process.argv = argv;
  if constexpr (!is_archive) clear_weak_mpi_references(0);
  if (is_active()) {
    open_library();
  } else if (is_behind_libc()) {
    sys::say(
        "monitor: libmonitor.so.0 was loaded behind libc, so this process is not monitored. Start "
        "it with monitor-run, or link the program itself with -lmonitor.");
  }
}

[[gnu::destructor]] void after_exit_handlers() {
  if (!is_active()) return;
  if (!is_own_process()) {
    process.exit_handlers_spent = true;
    return;
  }
  if (!local.ends_process) end_process(Exit::with_handlers(0));
  close_library();
}

}  // namespace

bool boot() {
  // A call that arrives during the set-up, from this thread or another, is passed on.
  Role seen = role;
  if (seen != Role::unknown || !role.compare_exchange_strong(seen, Role::bystander)) {
    return seen == Role::monitor;
  }
  const sys::SavedErrno saved;
  remember_permanent_objects();
  if (is_behind_libc() || program_has_own_core()) return false;
  process.pid = sys::process_id();
  find_clients();
  prepare_for_adoption();
  if (is_main_thread()) become_main_thread();
  catch_fatal_signals();
  role = Role::monitor;
  return true;
}

void open_library() {
  Library unopened = Library::unopened;
  if (!library.compare_exchange_strong(unopened, Library::open)) return;
  const sys::SavedErrno saved;
  process.debug = getenv("MONITOR_DEBUG") != nullptr;
  choose_shootdown_signal(getenv("MONITOR_SHOOTDOWN_SIGNAL"));
  for (const Client& client : clients.all) debug("client: ", client.hooks->name);
  if (is_archive) return;
  at_quick_exit(after_exit_handlers);
  debug("init_library");
  notify(&monitor_client::init_library);
}

void close_library() {
  Library open = Library::open;
  if (is_archive || !library.compare_exchange_strong(open, Library::closed)) return;
  debug("fini_library");
  notify_reversed(&monitor_client::fini_library);
}

void reopen_library() {
  if (library.exchange(Library::open) == Library::closed) notify(&monitor_client::init_library);
}

void begin_process() {
  if (process.phase != Phase::fresh || !is_main_thread()) return;
  open_library();
  if (local.thread == nullptr) become_main_thread();
  const Section section;
  Phase fresh = Phase::fresh;
  if (process.phase.compare_exchange_strong(fresh, Phase::running)) init_clients(nullptr);
}

void init_clients(void* const* data) {
  debug("init_process");
  const CallbackScope scope;
  for (Client& client : clients.all) client.process_data = nullptr;
  for (size_t i = 0; i < clients.all.size(); ++i) {
    clients.begun = i + 1;
    share_process_data();
    void* given = data != nullptr ? data[i] : nullptr;
    clients.all[i].process_data =
        ask(i, &monitor_client::init_process, given, &process.argc, process.argv, given);
  }
  share_process_data();
}

LIFELINE_EXPORT void monitor_initialize() {
  if (is_active()) begin_process();
}

LIFELINE_EXPORT void* monitor_get_addr_main() { return reinterpret_cast<void*>(process.main); }

}  // namespace lifeline::core
