#include "callbacks/trace/recorder/loader_walk.hpp"

#include <pthread.h>

#include "callbacks/trace/recorder/process.hpp"

namespace lifeline::trace {
namespace {

// Either side may hold a lock of the program's that the other needs, so neither waits for ever.
constexpr int64_t patience_ns = 2 * sys::nanoseconds_per_second;

bool await_zero(const std::atomic<int>& count, int64_t deadline) {
  while (const int seen = count) {
    const int64_t left = deadline - sys::now();
    if (left <= 0) return false;
    sys::futex_wait(count, seen, left);
  }
  return true;
}

void end_walk() {
  if (--process().walks == 0 && process().forks != 0) sys::futex_wake(process().walks);
}

void before_fork() {
  ++process().forks;
  await_zero(process().walks, sys::now() + patience_ns);
}

void after_fork() {
  if (--process().forks == 0) sys::futex_wake(process().forks);
}

}  // namespace

LoaderWalk::LoaderWalk() {
  const int64_t deadline = sys::now() + patience_ns;
  ++process().walks;
  for (bool patient = true; patient && process().forks != 0; ++process().walks) {
    end_walk();
    patient = await_zero(process().forks, deadline);
  }
}

LoaderWalk::~LoaderWalk() { end_walk(); }

// The child needs no handler: it finds both counts wiped.
void LoaderWalk::watch_forks() {
  static constinit bool watching = false;
  if (!std::exchange(watching, true)) pthread_atfork(before_fork, after_fork, nullptr);
}

}  // namespace lifeline::trace
