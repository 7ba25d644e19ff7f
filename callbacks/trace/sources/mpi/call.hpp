// One call of an MPI function, in a form that is the same for every function and every library.
// All arguments of MPI are integers or pointers, so each travels as one word.
#pragma once

#include <array>
#include <initializer_list>
#include <string_view>
#include <utility>

#include "callbacks/trace/recorder/regions.hpp"
#include "callbacks/trace/sources/mpi/adapter.hpp"

namespace lifeline::trace::mpi {

// What a parameter means. Where a call has two buffers, those with an `r` describe the one that
// receives.
enum class Arg : uint8_t {
  _,  // Of no interest.
  buffer,
  count,
  counts,
  type,
  types,
  rbuffer,
  rcount,
  rcounts,
  rtype,
  rtypes,
  peer,  // The destination, or the target.
  tag,
  source,
  rtag,
  root,
  op,
  comm,  // Or the window.
  made,  // Where the new communicator or window goes.
  freed,
  length,  // Of the array of requests.
  request,
  info,  // Marks a persistent collective operation.
  status,
  flag,
  which,  // The index of the request that completed, or of each one.
  completed,
  limit
};

// A row of the table. It holds no pointer, so loading the tracer does not touch it.
struct Row {
  constexpr Row(uint16_t row_number, std::string_view symbol, RegionKind region_kind,
                bool has_large_counts, std::initializer_list<Arg> parameters)
      : number(row_number), kind(region_kind), large_counts(has_large_counts) {
    for (size_t i = 0; i < symbol.size(); ++i) profiling_name[i] = symbol[i];
    for (const Arg parameter : parameters) place[static_cast<size_t>(parameter)] = ++arity;
  }

  const char* name() const { return profiling_name + 1; }

  char profiling_name[36] = {};
  uint16_t number;
  RegionKind kind;
  bool large_counts;  // Counts have 64 bits.
  uint8_t arity = 0;
  uint8_t place[static_cast<size_t>(Arg::limit)] = {};  // Counts from 1; 0 if absent.
};

inline constexpr size_t max_arity = 13;

template <size_t... places>
[[gnu::always_inline]] inline int invoke(void* function, [[maybe_unused]] const Word* arguments) {
  return reinterpret_cast<int (*)(decltype(Word{places})...)>(function)(arguments[places]...);
}

template <size_t... places>
constexpr auto invoker(std::index_sequence<places...>) {
  return invoke<places...>;
}

template <size_t... arities>
constexpr auto invoker_for_each(std::index_sequence<arities...>) {
  return std::array{invoker(std::make_index_sequence<arities>())...};
}

[[gnu::visibility("hidden")]] inline constexpr std::array invokers =
    invoker_for_each(std::make_index_sequence<max_arity + 1>());

class Call {
 public:
  Call(const Row& row, void* real, Word* arguments)
      : row_(row), real_(real), arguments_(arguments) {}

  // Calls the library, and returns its error code.
  [[gnu::always_inline]] int run() const { return invokers[row_.arity](real_, arguments_); }

  const char* name() const { return row_.name(); }
  bool has_function() const { return real_ != nullptr; }
  size_t number() const { return row_.number; }
  bool has(Arg arg) const { return place(arg) != 0; }

  Word word(Arg arg) const { return arguments_[place(arg) - 1]; }
  int integer(Arg arg) const { return static_cast<int>(word(arg)); }
  Handle handle(Arg arg) const { return adapter.handle(word(arg)); }
  template <class T = void>
  T* pointer(Arg arg) const {
    return reinterpret_cast<T*>(word(arg));
  }

  int64_t count(Arg arg) const {
    return row_.large_counts ? static_cast<int64_t>(word(arg)) : integer(arg);
  }
  int64_t count_at(Arg arg, int index) const {
    return row_.large_counts ? pointer<int64_t>(arg)[index] : pointer<int>(arg)[index];
  }

  bool ignores_status() const { return word(Arg::status) == adapter.status_ignore; }
  void redirect_status(void* room) {
    arguments_[place(Arg::status) - 1] = reinterpret_cast<Word>(room);
  }
  Status status(size_t index = 0) const {
    return adapter.decode_status(pointer<char>(Arg::status) + index * adapter.status_bytes);
  }

  // Open while a handler runs, except that a poll enters it only once it has succeeded.
  RegionId region = 0;

 private:
  size_t place(Arg arg) const { return row_.place[static_cast<size_t>(arg)]; }

  const Row& row_;
  void* real_;
  Word* arguments_;
};

// Gives a call somewhere to put its one status, if the program does not want it.
class OwnStatus {
 public:
  explicit OwnStatus(Call& call) {
    if (call.ignores_status()) call.redirect_status(room_);
  }
  OwnStatus(const OwnStatus&) = delete;
  OwnStatus& operator=(const OwnStatus&) = delete;

 private:
  alignas(8) char room_[max_status_bytes] = {};
};

}  // namespace lifeline::trace::mpi
