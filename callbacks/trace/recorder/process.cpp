#include "callbacks/trace/recorder/process.hpp"

#include <monitor/trace.h>
#include <sys/auxv.h>

#include "callbacks/trace/format/catalogue.hpp"
#include "callbacks/trace/recorder/counters.hpp"
#include "callbacks/trace/recorder/events.hpp"
#include "callbacks/trace/recorder/hooks.hpp"
#include "callbacks/trace/recorder/memory.hpp"
#include "callbacks/trace/recorder/modules.hpp"
#include "callbacks/trace/recorder/regions.hpp"
#include "callbacks/trace/recorder/run.hpp"
#include "callbacks/trace/recorder/sections.hpp"
#include "callbacks/trace/recorder/settings.hpp"
#include "callbacks/trace/recorder/trace_file.hpp"

extern "C" [[gnu::visibility("hidden")]] const char __ehdr_start[];

namespace lifeline::trace {
namespace {

constinit bool configured = false;
constinit unsigned chosen_sources = 0;

// A fork from a signal handler may have interrupted a write to the parent's tail. It ends in ours.
void detach_inherited_tail() {
  if (format::BlockHeader* const tail = std::exchange(this_thread.last_tail, nullptr)) {
    sys::call(SYS_mmap, tail, tail->extent(), PROT_READ | PROT_WRITE,
              MAP_PRIVATE | MAP_ANONYMOUS | MAP_FIXED, -1, 0);
  }
}

// A program that was linked with the archive may be given the shared library too. The one that
// annotations reach does the recording.
bool is_second_tracer() {
  const int64_t entry = monitor_trace_ask_(MONITOR_TRACE_KEY_);
  return entry > 0 && (entry < reinterpret_cast<int64_t>(__ehdr_start) ||
                       entry > reinterpret_cast<int64_t>(&configured));
}

void describe_process(Process& process) {
  begin_clock();
  emit(process_description(process.pid, process.forked));
  for (const format::KindDefinition& kind : format::catalogue) {
    if (!kind.name.empty()) emit(kind);
  }
  if (process.forked) {
    repeat_modules();
    repeat_regions();
  }
}

// The caller holds the lock, so other threads wait until the file has begun.
bool start(Process& process) {
  process.pid = sys::process_id();
  process.forked = std::exchange(configured, true);
  enabled_sources = 0;
  detach_inherited_tail();
  // Nobody's environment may make a privileged program create files.
  if (getauxval(AT_SECURE) != 0 || is_second_tracer()) return false;
  if (!process.forked) {
    choose_clock();
    join_run();
  }
  if (!create_trace_file(process.stream)) return false;
  process.state = Process::State::recording;

  describe_process(process);
  static constinit bool sources_configured = false;
  if (!std::exchange(sources_configured, true)) {
    chosen_sources = setting(options::sources);
    configure_counters();
    run_hooks(&SourceHooks::configure);
  }
  begin_counters(process.forked);
  anchor_clock();
  begin_control();
  enabled_sources = chosen_sources;
  return true;
}

[[gnu::noinline]] bool start_once() {
  if (this_thread.uninterrupted) return false;
  if (current_process.load() == nullptr) {
    auto* const fresh = static_cast<Process*>(map_wiped_on_fork(sizeof(Process)));
    if (fresh == nullptr) return false;
    Process* none = nullptr;
    current_process.compare_exchange_strong(none, fresh);
  }
  bool first = false;
  {
    const ProcessLock lock;
    first = process().state == Process::State::unstarted;
    if (first && !start(process())) process().state = Process::State::failed;
  }
  if (process().state != Process::State::recording) return false;
  // A fork child may have inherited the loader's lock from a thread that it does not have.
  if (first && !process().forked) refresh_modules();
  return true;
}

}  // namespace

bool ensure_started() {
  const Process* const process = current_process.load(std::memory_order_acquire);
  if (process == nullptr || process->state == Process::State::unstarted) return start_once();
  return process->state == Process::State::recording;
}

void forget_parent() {
  Process* const inherited = current_process;
  if (inherited == nullptr || inherited->pid == 0 || inherited->pid == sys::process_id()) return;
  this_thread.slot = nullptr;
  new (inherited) Process();
}

ProcessLock::ProcessLock() {
  if (!nested_) process().lock.lock();
  this_thread.holds_lock = true;
}

ProcessLock::~ProcessLock() {
  this_thread.holds_lock = nested_;
  if (!nested_) process().lock.unlock();
}

}  // namespace lifeline::trace
