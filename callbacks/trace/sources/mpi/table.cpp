// The exported MPI functions.
#include "callbacks/trace/sources/mpi/stub.hpp"

using namespace lifeline::trace;
using namespace lifeline::trace::mpi;
using enum Arg;

#include "callbacks/trace/sources/mpi/table.def"
