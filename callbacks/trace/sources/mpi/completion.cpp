// Calls that start, complete, cancel or free requests.
#include "callbacks/trace/sources/mpi/completion.hpp"

namespace lifeline::trace::mpi {

void Completion::describe(Call call, int result) const {
  if (handles() == nullptr || count_ == 0) return;
  const auto describe_one = [&](int request_index, int status_index) {
    if (request_index < 0 || request_index >= count_) return;
    const Handle before = handles()[request_index];
    // A call that failed has completed those requests that it freed.
    if (result != 0 && before == request_at(call, request_index)) return;
    complete_request(before, horizon_, call.status(status_index));
  };
  if (!call.has(Arg::which)) {
    for (int i = 0; i < count_; ++i) describe_one(i, i);
    return;
  }
  // After an error, these may be anything that the program passed.
  const int* const indices = call.pointer<int>(Arg::which);
  const int one = 1;
  const int* const reported = call.has(Arg::completed) ? call.pointer<int>(Arg::completed) : &one;
  if (indices == nullptr || reported == nullptr) return;
  for (int i = 0; i < std::min(*reported, count_); ++i) describe_one(indices[i], i);
}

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
  completion.describe(call, result);
  return result;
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
