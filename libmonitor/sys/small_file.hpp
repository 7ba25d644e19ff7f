#pragma once

#include <fcntl.h>

#include <algorithm>
#include <span>
#include <string_view>

#include "libmonitor/sys/syscall.hpp"

namespace lifeline::sys {

// As much of a file as one read puts into the buffer. Empty if it cannot be read.
inline std::string_view read_small_file(const char* path, std::span<char> buffer) {
  const long file = call(SYS_openat, AT_FDCWD, path, O_RDONLY | O_CLOEXEC);
  if (file < 0) return {};
  const long size = call(SYS_read, file, buffer.data(), buffer.size());
  call(SYS_close, file);
  return {buffer.data(), static_cast<size_t>(std::max(size, 0L))};
}

}  // namespace lifeline::sys
