#include "callbacks/trace/sources/mpi/call.hpp"

#include <utility>

namespace lifeline::trace::mpi {
namespace {

template <size_t... places>
constexpr auto invoker(std::index_sequence<places...>) {
  return +[](void* function, [[maybe_unused]] const Word* arguments) {
    return reinterpret_cast<int (*)(decltype(Word{places})...)>(function)(arguments[places]...);
  };
}

template <size_t... arities>
constexpr auto invoker_for_each(std::index_sequence<arities...>) {
  return std::array{invoker(std::make_index_sequence<arities>())...};
}

}  // namespace

constinit const std::array<Call::Invoker, max_arity + 1> Call::invokers =
    invoker_for_each(std::make_index_sequence<max_arity + 1>());

}  // namespace lifeline::trace::mpi
