// Small file chores, without stdio or malloc.
#pragma once

#include <fcntl.h>
#include <sys/resource.h>

#include <span>

#include "callbacks/trace/format/run_folder.hpp"
#include "libmonitor/sys/syscall.hpp"

namespace lifeline::trace {

// Empty if it cannot be read.
inline std::string_view read_small_file(const char* path, std::span<char> buffer) {
  const long file = sys::call(SYS_openat, AT_FDCWD, path, O_RDONLY | O_CLOEXEC);
  if (file < 0) return {};
  const long size = sys::call(SYS_read, file, buffer.data(), buffer.size());
  sys::call(SYS_close, file);
  return {buffer.data(), static_cast<size_t>(std::max(size, 0L))};
}

// The caller holds the process's lock.
inline void append_absolute(format::Path& path, std::string_view name) {
  static constinit char current[PATH_MAX];
  if (!name.starts_with('/') && sys::call(SYS_getcwd, current, sizeof current) > 0) {
    path << current << "/";
  }
  path << name;
}

inline uint64_t soft_limit(int resource) {
  rlimit limit{RLIM_INFINITY, RLIM_INFINITY};
  sys::call(SYS_prlimit64, 0, resource, nullptr, &limit);
  return limit.rlim_cur;
}

}  // namespace lifeline::trace
