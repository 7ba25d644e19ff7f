#include "callbacks/trace/format/records/mpi.hpp"
#include "callbacks/trace/recorder/events.hpp"
#include "callbacks/trace/sources/mpi/handlers.hpp"
#include "callbacks/trace/sources/mpi/library.hpp"

namespace lifeline::trace::mpi {
namespace {

uint64_t bytes_asked(const Call& call) {
  return bytes_of(call.count(Arg::count), call.handle(Arg::type));
}

}  // namespace

// The end of the file may cut a read short.
int on::read(Call& call) {
  const OwnStatus own(call);
  const int result = call.run();
  if (result == 0) emit(format::MpiFile{call.status().bytes, 0});
  return result;
}

int on::start_read(Call& call) {
  const int result = call.run();
  if (result == 0) emit(format::MpiFile{bytes_asked(call), 0});
  return result;
}

int on::write(Call& call) {
  const int result = call.run();
  if (result == 0) emit(format::MpiFile{0, bytes_asked(call)});
  return result;
}

}  // namespace lifeline::trace::mpi
