// Calls that start, complete, cancel or free requests.
#include <algorithm>
#include <cstring>

#include "callbacks/trace/sources/mpi/handlers.hpp"
#include "callbacks/trace/sources/mpi/polls.hpp"
#include "callbacks/trace/sources/mpi/pool.hpp"
#include "callbacks/trace/sources/mpi/requests.hpp"

namespace lifeline::trace::mpi {
namespace {

using enum Arg;

int request_count(const Call& call) {
  if (call.pointer(request) == nullptr) return 0;
  return call.has(length) ? std::max(call.integer(length), 0) : 1;
}

Handle request_at(const Call& call, int index) {
  return adapter.handle_at(call.pointer(request), index);
}

// Made before a wait or a test of any form, since the call overwrites the handles that it
// completes.
class Completion {
 public:
  explicit Completion(Call& call)
      : call_(call),
        count_(request_count(call)),
        scratch_(count_ * (sizeof(Handle) + (needs_statuses() ? max_status_bytes : 0))) {
    if (handles() == nullptr || count_ == 0) return;
    std::memcpy(handles(), call.pointer(request), count_ * adapter.handle_bytes);
    if (needs_statuses()) call.redirect_status(handles() + count_);
  }

  void describe(int result) const {
    if (handles() == nullptr || count_ == 0) return;
    if (!call_.has(which)) {
      for (int i = 0; i < count_; ++i) describe_one(i, i, result);
      return;
    }
    // After an error, these may be anything that the program passed.
    const int* const indices = call_.pointer<int>(which);
    const int one = 1;
    const int* const reported = call_.has(completed) ? call_.pointer<int>(completed) : &one;
    if (indices == nullptr || reported == nullptr) return;
    for (int i = 0; i < std::min(*reported, count_); ++i) describe_one(indices[i], i, result);
  }

 private:
  bool needs_statuses() const { return call_.ignores_status(); }
  Handle* handles() const { return scratch_.as<Handle>(); }

  void describe_one(int request_index, int status_index, int result) const {
    if (request_index < 0 || request_index >= count_) return;
    const Handle before = adapter.handle_at(handles(), request_index);
    // A call that failed has completed those requests that it freed.
    if (result != 0 && before == request_at(call_, request_index)) return;
    complete_request(before, horizon_, call_.status(status_index));
  }

  const Call& call_;
  int count_;
  Number horizon_ = horizon();
  Scratch scratch_;
};

}  // namespace

// MPI_Start may swap the handle of a request that the library still uses for a new one.
int on::start(Call& call) {
  const int count = request_count(call);
  const Scratch scratch(count * sizeof(Handle));
  auto* const before = scratch.as<Handle>();
  if (before == nullptr) return call.run();
  for (int i = 0; i < count; ++i) before[i] = request_at(call, i);
  const Number known = horizon();
  const int result = call.run();
  for (int i = 0; result == 0 && i < count; ++i) {
    start_request(before[i], known, request_at(call, i));
  }
  return result;
}

int on::wait(Call& call) {
  if (!any_requests()) return call.run();
  const Completion completion(call);
  const int result = call.run();
  completion.describe(result);
  return result;
}

int on::test(Call& call) {
  if (!any_requests()) return probe(call);
  const Completion completion(call);
  return poll(call, [&](int result) { completion.describe(result); });
}

int on::cancel(Call& call) {
  if (request_count(call) != 0) mark_cancelled(request_at(call, 0));
  return call.run();
}

int on::request_free(Call& call) {
  if (request_count(call) != 0) free_request(request_at(call, 0));
  return call.run();
}

}  // namespace lifeline::trace::mpi
