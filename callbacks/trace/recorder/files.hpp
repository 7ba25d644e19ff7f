// Small file chores, without stdio or malloc.
#pragma once

#include <sys/resource.h>

#include "callbacks/trace/format/run_folder.hpp"
#include "libmonitor/sys/syscall.hpp"

namespace lifeline::trace {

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
