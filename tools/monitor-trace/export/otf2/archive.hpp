#pragma once

#include <otf2/otf2.h>

#include <cstdint>

#include "tools/monitor-trace/export/output/destination.hpp"

namespace lifeline::exports::otf2 {

[[noreturn]] void fail();

// Throws Failure with the library's message.
inline void check(OTF2_ErrorCode code) {
  if (code != OTF2_SUCCESS) [[unlikely]]
    fail();
}

template <class Handle>
Handle* checked(Handle* handle) {
  if (handle == nullptr) fail();
  return handle;
}

// An archive that several threads may write. Each writer holds one chunk in memory, where the
// library would let it collect 128 MB. One that is not closed is abandoned as it is.
class Archive {
 public:
  // The largest definition, a list of all locations, must fit in a chunk.
  Archive(const Destination& destination, size_t locations);

  OTF2_Archive* get() const { return archive_; }
  void close();

 private:
  // A process writes only one. An abandoned one stays reachable here, and so is no leak.
  static inline OTF2_Archive* archive_ = nullptr;
};

}  // namespace lifeline::exports::otf2
