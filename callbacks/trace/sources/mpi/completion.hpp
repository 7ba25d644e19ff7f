// What the waits and the tests have in common. The tests are polls, and so are compiled into their
// stubs.
#pragma once

#include <algorithm>

#include "callbacks/trace/sources/mpi/polls.hpp"
#include "callbacks/trace/sources/mpi/pool.hpp"
#include "callbacks/trace/sources/mpi/requests.hpp"

namespace lifeline::trace::mpi {

[[gnu::always_inline]] inline int request_count(const Call& call) {
  if (call.pointer(Arg::request) == nullptr) return 0;
  return call.has(Arg::length) ? std::max(call.integer(Arg::length), 0) : 1;
}

[[gnu::always_inline]] inline Handle request_at(const Call& call, int index) {
  return adapter.handle_at(call.pointer(Arg::request), index);
}

// Made before a wait or a test of any form, since the call overwrites the handles that it
// completes.
class Completion {
 public:
  [[gnu::always_inline]] explicit Completion(Call& call)
      : count_(request_count(call)),
        scratch_(count_ * (sizeof(Handle) + (call.ignores_status() ? max_status_bytes : 0))) {
    Handle* const before = handles();
    const int count = count_;
    if (before == nullptr || count == 0) return;
    for (int i = 0; i < count; ++i) before[i] = request_at(call, i);
    if (call.ignores_status()) call.redirect_status(before + count);
  }

  // Takes a copy, so that the compiler can see through the stub's own.
  void describe(Call call, int result) const;

 private:
  Handle* handles() const { return scratch_.as<Handle>(); }

  int count_;
  Number horizon_ = horizon();
  Scratch scratch_;
};

[[gnu::always_inline]] inline int on::test(Call& call) {
  if (!decoding) return probe(call);
  const Completion completion(call);
  return poll(call, [&completion, call](int result) { completion.describe(call, result); });
}

}  // namespace lifeline::trace::mpi
