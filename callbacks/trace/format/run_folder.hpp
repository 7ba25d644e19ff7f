// Gives each run a folder of its own. `monitor-trace` does this, or else the first traced process.
#pragma once

#include <sys/stat.h>

#include <cerrno>
#include <climits>
#include <ctime>

#include "callbacks/trace/format/job.hpp"

namespace lifeline::format {

using Path = FixedText<PATH_MAX>;

// Like mkdir -p. Returns 0 or an errno value.
inline int make_folders(Path& path) {
  const auto make = [&] { return mkdir(path.c_str(), 0777) == 0 || errno == EEXIST ? 0 : errno; };
  const int error = make();
  if (error != ENOENT) return error;
  for (char* c = const_cast<char*>(path.c_str()) + 1; *c != '\0'; ++c) {
    if (*c != '/') continue;
    *c = '\0';
    const int parent_error = make();
    *c = '/';
    if (parent_error != 0) return parent_error;
  }
  return make();
}

// Extends `path` from the trace folder to a run's folder in it, which no earlier run has used, and
// sets `key`. The ranks of a job share one: each leaves a mark there, and so goes on to the next
// when it is traced a second time in the same job. Returns 0 or an errno value.
inline int claim_run_folder(Path& path, RunKey& key) {
  if (const int error = make_folders(path); error != 0) return error;
  const bool shared = append_job_id(key);
  if (!shared) {
    append_host(key << time(nullptr) << "-");
    key << "-" << getpid();
  }
  const size_t path_size = path.size();
  const size_t key_size = key.size();
  for (unsigned attempt = 1;; ++attempt) {
    key.resize(key_size);
    if (attempt > 1) key << "+" << attempt;
    path.resize(path_size);
    path << "/" << run_prefix << key.view();
    int result = mkdir(path.c_str(), 0777);
    if (shared && (result == 0 || errno == EEXIST)) {
      const size_t run_size = path.size();
      const int mark = open((path << "/.rank-" << launcher_rank()).c_str(),
                            O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
      result = mark < 0 ? mark : close(mark);
      path.resize(run_size);
    }
    if (result == 0) return 0;
    if (errno != EEXIST || path.size() == PATH_MAX) return errno;
  }
}

}  // namespace lifeline::format
