#include "tools/monitor-trace/export/otf2/archive.hpp"

#include <otf2/OTF2_Pthread_Locks.h>

#include <algorithm>
#include <cstdlib>
#include <mutex>

#include "tools/monitor-trace/support/failure.hpp"

namespace lifeline::exports::otf2 {
namespace {

std::mutex error_mutex;
OTF2_ErrorCode first_error = OTF2_SUCCESS;

// The library does not pass on every error, and reports the others once for each of its layers.
OTF2_ErrorCode keep_error(void*, const char*, uint64_t, const char*, OTF2_ErrorCode code,
                          const char*, va_list) {
  const std::lock_guard lock(error_mutex);
  if (first_error == OTF2_SUCCESS && code > OTF2_SUCCESS) first_error = code;
  return code;
}

OTF2_FlushType always_flush(void*, OTF2_FileType, OTF2_LocationRef, void*, bool) {
  return OTF2_FLUSH;
}

// To refuse a second chunk makes the library write the first.
void* allocate_one(void*, OTF2_FileType, OTF2_LocationRef, void** chunk, uint64_t size) {
  return *chunk != nullptr ? nullptr : *chunk = std::malloc(size);
}

void free_one(void*, OTF2_FileType, OTF2_LocationRef, void** chunk, bool) {
  std::free(*chunk);
  *chunk = nullptr;
}

constexpr OTF2_FlushCallbacks flush_callbacks{always_flush, nullptr};
constexpr OTF2_MemoryCallbacks memory_callbacks{allocate_one, free_one};

}  // namespace

void fail() {
  const std::lock_guard lock(error_mutex);
  throw Failure(std::string("cannot write the OTF2 archive: ") +
                OTF2_Error_GetDescription(first_error));
}

Archive::Archive(const Destination& destination, size_t locations) {
  OTF2_Error_RegisterCallback(keep_error, nullptr);
  const std::filesystem::path path = destination.path();
  const uint64_t definition_chunk =
      std::clamp<uint64_t>(10 * locations, OTF2_CHUNK_SIZE_MIN, OTF2_CHUNK_SIZE_MAX);
  archive_ = checked(OTF2_Archive_Open(path.parent_path().c_str(), path.filename().c_str(),
                                       OTF2_FILEMODE_WRITE, OTF2_CHUNK_SIZE_MIN, definition_chunk,
                                       OTF2_SUBSTRATE_POSIX, OTF2_COMPRESSION_NONE));
  check(OTF2_Archive_SetFlushCallbacks(archive_, &flush_callbacks, nullptr));
  check(OTF2_Archive_SetMemoryCallbacks(archive_, &memory_callbacks, nullptr));
  check(OTF2_Archive_SetSerialCollectiveCallbacks(archive_));
  check(OTF2_Pthread_Archive_SetLockingCallbacks(archive_, nullptr));
  check(OTF2_Archive_SetCreator(archive_, std::string(signature).c_str()));
}

void Archive::close() {
  check(OTF2_Archive_Close(archive_));
  check(first_error);
}

}  // namespace lifeline::exports::otf2
