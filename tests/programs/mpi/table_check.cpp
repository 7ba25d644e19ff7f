// Compiles only if each row of the tracer's table agrees with the declaration in mpi.h.
#include <mpi.h>

#include <type_traits>

#include "callbacks/trace/sources/mpi/call.hpp"

#if MPI_VERSION >= 4

using enum lifeline::trace::mpi::Arg;
using lifeline::trace::mpi::Arg;

template <class T, class... Choices>
constexpr bool is_one_of = (std::is_same_v<T, Choices> || ...);

template <class Count, class T>
constexpr bool fits(Arg meaning) {
  if (meaning == _) return true;
  if (meaning == buffer || meaning == rbuffer) return is_one_of<T, void*, const void*>;
  if (meaning == count || meaning == rcount) return is_one_of<T, Count>;
  if (meaning == counts || meaning == rcounts) return is_one_of<T, const Count*>;
  if (meaning == types || meaning == rtypes) return is_one_of<T, const MPI_Datatype*>;
  if (meaning == type || meaning == rtype) return is_one_of<T, MPI_Datatype>;
  if (meaning == comm) return is_one_of<T, MPI_Comm, MPI_Win>;
  if (meaning == made || meaning == freed) return is_one_of<T, MPI_Comm*, MPI_Win*>;
  if (meaning == op) return is_one_of<T, MPI_Op>;
  if (meaning == info) return is_one_of<T, MPI_Info>;
  if (meaning == request) return is_one_of<T, MPI_Request*>;
  if (meaning == status) return is_one_of<T, MPI_Status*>;
  if (meaning == flag || meaning == which || meaning == completed) return is_one_of<T, int*>;
  return is_one_of<T, int>;
}

template <bool large_counts, class... Parameters>
constexpr bool agrees(int (*)(Parameters...), std::initializer_list<Arg> meanings) {
  if (sizeof...(Parameters) == 0) return meanings.size() == 1;
  [[maybe_unused]] const Arg* meaning = meanings.begin();
  return meanings.size() == sizeof...(Parameters) &&
         (fits<std::conditional_t<large_counts, MPI_Count, int>, Parameters>(*meaning++) && ...);
}

#define LIFELINE_MPI_ROW(name, large_counts, kind, handler, ...) \
  static_assert(agrees<large_counts>(MPI_##name, {__VA_ARGS__}));

#include "callbacks/trace/sources/mpi/table.def"

#endif
