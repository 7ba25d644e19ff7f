#include "tools/monitor-trace/support/scratch_file.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <cerrno>
#include <cstdlib>
#include <cstring>
#include <string>

#include "tools/monitor-trace/support/failure.hpp"

namespace lifeline {
namespace {

std::string folder() {
  const char* chosen = std::getenv("TMPDIR");
  return chosen != nullptr && *chosen != '\0' ? chosen : "/tmp";
}

[[noreturn]] void fail() {
  const int error = errno;
  throw Failure(
      fmt::format("this trace needs a temporary file, which failed in {}: {}. Set TMPDIR to a "
                  "folder with more room",
                  folder(), std::strerror(error)));
}

}  // namespace

ScratchFile::~ScratchFile() {
  if (descriptor_ >= 0) close(descriptor_);
}

uint64_t ScratchFile::append(const void* data, size_t bytes) {
  const std::lock_guard lock(mutex_);
  if (descriptor_ < 0) {
    std::string path = folder() + "/monitor-trace-XXXXXX";
    descriptor_ = mkstemp(path.data());
    if (descriptor_ < 0) fail();
    unlink(path.c_str());
  }
  for (size_t done = 0; done < bytes;) {
    const ssize_t written = write(descriptor_, static_cast<const char*>(data) + done, bytes - done);
    if (written < 0) fail();
    done += written;
  }
  size_ += bytes;
  return size_ - bytes;
}

void ScratchFile::read(uint64_t offset, void* out, size_t bytes) const {
  const ssize_t got = pread(descriptor_, out, bytes, static_cast<off_t>(offset));
  if (got != static_cast<ssize_t>(bytes)) fail();
}

}  // namespace lifeline
