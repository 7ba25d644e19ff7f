#include "tools/monitor-trace/support/parallel.hpp"

#include <sched.h>

#include <algorithm>
#include <atomic>
#include <exception>
#include <mutex>
#include <system_error>
#include <thread>
#include <vector>

namespace lifeline {

unsigned worker_count() {
  static const unsigned count = [] {
    cpu_set_t allowed;
    const bool known = sched_getaffinity(0, sizeof allowed, &allowed) == 0;
    return std::max(known ? CPU_COUNT(&allowed) : std::thread::hardware_concurrency(), 1U);
  }();
  return count;
}

void parallel_for(size_t count, const std::function<void(size_t, unsigned)>& work) {
  std::atomic<size_t> next = 0;
  std::exception_ptr failure;
  std::once_flag failed;
  const auto serve = [&](unsigned worker) {
    try {
      for (size_t item = next++; item < count; item = next++) work(item, worker);
    } catch (...) {
      next = count;
      std::call_once(failed, [&] { failure = std::current_exception(); });
    }
  };
  std::vector<std::jthread> helpers;
  try {
    for (unsigned worker = 1; worker < std::min<size_t>(worker_count(), count); ++worker) {
      helpers.emplace_back(serve, worker);
    }
  } catch (const std::system_error&) {  // NOLINT(bugprone-empty-catch)
    // A login node may limit threads; those that did start take all the work.
  }
  serve(0);
  helpers.clear();
  if (failure) std::rethrow_exception(failure);
}

}  // namespace lifeline
