#include "callbacks/trace/sources/samples/perf_clock.hpp"

#include <fcntl.h>
#include <linux/perf_event.h>
#include <sys/ioctl.h>
#include <sys/mman.h>

#include <atomic>
#include <cerrno>

#include "callbacks/trace/recorder/own_descriptors.hpp"
#include "libmonitor/sys/clock.hpp"
#include "libmonitor/sys/syscall.hpp"

namespace lifeline::trace {
namespace {

// The kernel rounds this up to the event's header page. There is no buffer.
constexpr size_t mapping_size = 1;

constinit std::atomic<bool> forbidden{false};

// `thread` is 0 for the caller.
int64_t cpu_time_of(pid_t thread) {
  constexpr unsigned exact_time_of_thread = 6;  // In the kernel's ids of CPU clocks.
  timespec time{};
  sys::call(SYS_clock_gettime,
            static_cast<clockid_t>(~static_cast<unsigned>(thread) << 3 | exact_time_of_thread),
            &time);
  return sys::to_nanoseconds(time);
}

void* open_event(pid_t thread, int signal, uint64_t period_ns, bool once) {
  perf_event_attr event{};
  event.size = sizeof event;
  event.type = PERF_TYPE_SOFTWARE;
  event.config = PERF_COUNT_SW_TASK_CLOCK;
  event.sample_period = period_ns;
  event.disabled = 1;
  event.exclude_kernel = 1;
  event.exclude_hv = 1;
  const long descriptor =
      sys::call(SYS_perf_event_open, &event, thread, -1, -1, PERF_FLAG_FD_CLOEXEC);
  if (descriptor == -EACCES || descriptor == -EPERM || descriptor == -ENOSYS) forbidden = true;
  if (descriptor < 0) return nullptr;

  void* mapping = nullptr;
  const f_owner_ex owner{F_OWNER_TID, thread};
  if (sys::call(SYS_fcntl, descriptor, F_SETSIG, signal) == 0 &&
      sys::call(SYS_fcntl, descriptor, F_SETOWN_EX, &owner) == 0 &&
      sys::call(SYS_fcntl, descriptor, F_SETFL, O_ASYNC) == 0) {
    mapping = sys::map(mapping_size, PROT_READ, MAP_SHARED, static_cast<int>(descriptor));
  }
  if (mapping != nullptr) {
    sys::call(SYS_ioctl, descriptor, once ? PERF_EVENT_IOC_REFRESH : PERF_EVENT_IOC_ENABLE, once);
  }
  sys::call(SYS_close, descriptor);
  return mapping;
}

}  // namespace

bool PerfClock::is_allowed() { return !forbidden; }

void PerfClock::start_periods(pid_t thread, int signal, uint64_t period_ns) {
  stop();
  with_own_descriptors([&] { mapping_ = open_event(thread, signal, period_ns, false); });
}

void PerfClock::start_once(pid_t thread, int signal, uint64_t delay_ns) {
  stop();
  // The lead is spent here, so that the set-up takes no sample and a second period is known as
  // such.
  constexpr int64_t lead_ns = longest_delivery_ns;
  const int64_t period_ns = lead_ns + static_cast<int64_t>(delay_ns);
  int64_t enabled_ns = 0;
  with_own_descriptors([&] {
    mapping_ = open_event(thread, signal, period_ns, true);
    enabled_ns = cpu_time_of(thread);
  });
  too_late_ns_ = enabled_ns + 2 * period_ns;
  while (running() && cpu_time_of(0) < enabled_ns + lead_ns) continue;
}

bool PerfClock::has_missed_first_period() const { return cpu_time_of(0) >= too_late_ns_; }

void PerfClock::stop() {
  if (running()) sys::call(SYS_munmap, mapping_, mapping_size);
  mapping_ = nullptr;
}

}  // namespace lifeline::trace
