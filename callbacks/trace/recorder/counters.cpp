#include "callbacks/trace/recorder/counters.hpp"

#include <sys/resource.h>

#include <array>

#include "callbacks/trace/format/counter_choice.hpp"
#include "callbacks/trace/recorder/events.hpp"
#include "callbacks/trace/recorder/memory.hpp"
#include "callbacks/trace/recorder/papi.hpp"
#include "callbacks/trace/recorder/process.hpp"
#include "callbacks/trace/recorder/settings.hpp"
#include "callbacks/trace/recorder/source.hpp"

namespace lifeline::trace {
namespace {

// Bits of `CounterChoice::built_in`.
constexpr unsigned cpu_time = 1;
constexpr unsigned page_faults = 2;
constexpr unsigned context_switches = 4;
constexpr unsigned all_built_in = cpu_time | page_faults | context_switches;

struct Reading {
  std::array<uint64_t, format::built_in_counter_count + format::max_papi_counters> values{};
  size_t size = 0;

  void add(uint64_t value) { values[size++] = value; }
  format::List list() const { return {values.data(), size}; }
};

constinit format::CounterChoice choice;
// The kernel's totals for the main thread go on through an exec.
constinit Reading before_exec;

// The time in a thread's rusage is only as fresh as the last tick.
Reading read_built_in(unsigned which) {
  Reading reading;
  if ((which & cpu_time) != 0) {
    timespec time{};
    sys::call(SYS_clock_gettime, CLOCK_THREAD_CPUTIME_ID, &time);
    reading.add(sys::to_nanoseconds(time));
  }
  rusage usage{};
  if ((which & ~cpu_time) != 0) sys::call(SYS_getrusage, RUSAGE_THREAD, &usage);
  if ((which & page_faults) != 0) reading.add(usage.ru_minflt + usage.ru_majflt);
  if ((which & context_switches) != 0) reading.add(usage.ru_nvcsw + usage.ru_nivcsw);
  return reading;
}

Reading read_counters(const Slot& slot, unsigned built_in) {
  Reading reading = read_built_in(built_in);
  if (slot.papi_set != 0 && papi::read(slot.papi_set - 1, &reading.values[reading.size])) {
    reading.size += choice.papi_count;
  }
  return reading;
}

}  // namespace

void configure_counters() {
  const std::string_view list = setting_text(options::counters);
  if (list.empty()) return;
  choice = format::CounterChoice(keep(list));
  if (choice.too_many)
    warn("MONITOR_TRACE_COUNTERS names too many counters; the last are left out");
  counting_regions = choice.built_in != 0 || choice.papi_count != 0;
}

void begin_counters(bool forked) {
  const bool on_main = sys::thread_id() == process().pid;
  before_exec = !forked && on_main ? read_built_in(all_built_in) : Reading();
  unsigned index = 0;
  options::for_each_item(format::built_in_counters, [&](std::string_view name) {
    emit(format::CounterDefinition{index, choice.has_built_in(index), name});
    ++index;
  });
  for (const std::string_view name : std::span(choice.papi, choice.papi_count)) {
    emit(format::CounterDefinition{index++, true, name});
  }
}

void load_counters() {
  if (choice.papi_count != 0) papi::load({choice.papi, choice.papi_count});
}

void begin_thread_counters(Slot& slot) {
  if (choice.papi_count != 0 && slot.papi_set == 0) slot.papi_set = papi::start_thread() + 1;
}

void end_thread_counters(Slot& slot) {
  if (slot.papi_set != 0) papi::stop_thread(std::exchange(slot.papi_set, 0) - 1);
}

void emit_counters_at_enter(const Slot& slot) {
  emit(format::CountersAtEnter{read_counters(slot, choice.built_in).list()});
}

void emit_counters_at_leave(const Slot& slot) {
  emit(format::CountersAtLeave{read_counters(slot, choice.built_in).list()});
}

void emit_counter_totals(const Slot& slot) {
  Reading totals = read_counters(slot, all_built_in);
  for (size_t i = 0; slot.tid == process().pid && i < before_exec.size; ++i) {
    totals.values[i] -= before_exec.values[i];
  }
  emit(format::CounterTotals{totals.list()});
}

}  // namespace lifeline::trace
