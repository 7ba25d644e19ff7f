#include "callbacks/trace/recorder/papi_descriptors.hpp"

#include <linux/perf_event.h>

#include <atomic>

#include "callbacks/trace/recorder/files.hpp"

namespace lifeline::trace::papi {
namespace {

// PAPI gets the upper half of the descriptors that the process may have, or this many of them.
constexpr size_t most_descriptors = 1 << 14;

constinit size_t first = 0;
constinit std::atomic<bool> is_ours[most_descriptors];

long with_errno(long result) {
  if (result >= 0) return result;
  errno = static_cast<int>(-result);
  return -1;
}

long move_up(long opened) {
  const long moved = sys::call(SYS_fcntl, opened, F_DUPFD_CLOEXEC, first);
  sys::call(SYS_close, opened);
  if (moved < 0) return moved;
  if (moved - first < most_descriptors) is_ours[moved - first] = true;
  return moved;
}

}  // namespace

size_t begin_descriptors() {
  for (size_t i = 0; first != 0 && i < most_descriptors; ++i) {
    if (!is_ours[i].load(std::memory_order_relaxed)) continue;
    is_ours[i] = false;
    // The program may have closed it and used the number again.
    uint64_t id = 0;
    if (sys::call(SYS_ioctl, first + i, PERF_EVENT_IOC_ID, &id) == 0)
      sys::call(SYS_close, first + i);
  }
  const size_t limit = soft_limit(RLIMIT_NOFILE);
  first = std::min<size_t>(limit / 2, 2048);
  return std::min(limit / 2, most_descriptors);
}

long system_call(long number, long a, long b, long c, long d, long e, long f) {
  if (number != SYS_perf_event_open) return with_errno(sys::call(number, a, b, c, d, e, f));
  const long opened = sys::call(number, a, b, c, d, e | PERF_FLAG_FD_CLOEXEC);
  return with_errno(opened < 0 ? opened : move_up(opened));
}

int close_descriptor(int descriptor) {
  if (descriptor - first < most_descriptors) is_ours[descriptor - first] = false;
  return with_errno(sys::call(SYS_close, descriptor));
}

}  // namespace lifeline::trace::papi
