#include "callbacks/trace/sources/samples/perf_clock.hpp"

#include <fcntl.h>
#include <linux/perf_event.h>
#include <sys/ioctl.h>
#include <sys/mman.h>

#include <atomic>
#include <cerrno>

#include "callbacks/trace/recorder/own_descriptors.hpp"
#include "libmonitor/sys/syscall.hpp"

namespace lifeline::trace {
namespace {

// The kernel rounds this up to the event's header page. There is no buffer.
constexpr size_t mapping_size = 1;

constinit std::atomic<bool> forbidden{false};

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

void PerfClock::start(pid_t thread, int signal, uint64_t period_ns, bool once) {
  stop();
  if (forbidden) return;
  with_own_descriptors([&] { mapping_ = open_event(thread, signal, period_ns, once); });
}

void PerfClock::stop() {
  if (running()) sys::call(SYS_munmap, mapping_, mapping_size);
  mapping_ = nullptr;
}

}  // namespace lifeline::trace
