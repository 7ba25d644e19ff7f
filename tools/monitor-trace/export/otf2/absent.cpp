#include "tools/monitor-trace/export/formats.hpp"
#include "tools/monitor-trace/support/failure.hpp"

namespace lifeline::exports {

void write_otf2(const Request&) {
  throw Failure("this build has no OTF2 export; install libotf2 3 and build with -Dotf2=enabled");
}

}  // namespace lifeline::exports
