// What the environment says about the parallel job that this process is a rank of.
#pragma once

#include <fcntl.h>
#include <sys/socket.h>
#include <sys/utsname.h>
#include <unistd.h>

#include <algorithm>

#include "callbacks/trace/format/file.hpp"
#include "callbacks/trace/format/fixed_text.hpp"

namespace lifeline::format {

using RunKey = FixedText<200>;

// Empty if unset. Programs such as bash define a getenv of their own, which fails before main.
inline std::string_view environment_value(std::string_view name) {
  for (char** entry = environ; entry != nullptr && *entry != nullptr; ++entry) {
    const std::string_view text = *entry;
    if (text.size() > name.size() && text[name.size()] == '=' && text.starts_with(name)) {
      return *entry + name.size() + 1;
    }
  }
  return {};
}

// Adds any text to a file's name.
template <size_t capacity>
void append_plainly(FixedText<capacity>& name, std::string_view text) {
  for (const char c : std::string_view(text.data(), std::min<size_t>(text.size(), 64))) {
    const bool plain =
        (c >= '0' && c <= '9') || ((c | 0x20) >= 'a' && (c | 0x20) <= 'z') || c == '-' || c == '.';
    name << (plain ? c : '_');
  }
}

template <size_t capacity>
void append_host(FixedText<capacity>& name) {
  utsname system{};
  uname(&system);
  append_plainly(name, system.nodename);
}

namespace detail {

// The first of these variables that holds a number, or -1.
inline int64_t environment_number(std::initializer_list<std::string_view> names) {
  for (const std::string_view name : names) {
    const std::string_view text = environment_value(name);
    int64_t number = 0;
    if (std::from_chars(text.begin(), text.end(), number).ec == std::errc()) return number;
  }
  return -1;
}

// Hydra has no job id. Its proxy on this host is at the other end of each rank's PMI socket.
inline void append_hydra_proxy(RunKey& key) {
  ucred proxy{getppid(), 0, 0};
  socklen_t size = sizeof proxy;
  getsockopt(environment_number({"PMI_FD"}), SOL_SOCKET, SO_PEERCRED, &proxy, &size);
  FixedText<40> path;
  path << "/proc/" << proxy.pid << "/stat";
  char stat[512];
  const int file = open(path.c_str(), O_RDONLY | O_CLOEXEC);
  std::string_view fields(stat, std::max<ssize_t>(read(file, stat, sizeof stat), 0));
  close(file);
  // The start time is the 20th field after the command's name.
  fields.remove_prefix(fields.rfind(')') + 1);
  for (int i = 0; i < 20; ++i) fields.remove_prefix(fields.find(' ') + 1);

  key << partial_run_prefix.substr(run_prefix.size());
  append_host(key);
  key << "-" << proxy.pid << "-";
  append_plainly(key, {fields.data(), std::min(fields.find(' '), fields.size())});
}

}  // namespace detail

// The innermost launcher counts: mpirun may itself run under Slurm. Both are -1 outside a job.
inline int64_t launcher_rank() {
  const int64_t rank = detail::environment_number({"PMIX_RANK", "PMI_RANK"});
  const bool in_step = !environment_value("SLURM_STEP_ID").empty();
  return rank < 0 && in_step ? detail::environment_number({"SLURM_PROCID"}) : rank;
}

inline int64_t launcher_size() {
  if (launcher_rank() < 0) return -1;
  return detail::environment_number({"OMPI_COMM_WORLD_SIZE", "PMI_SIZE", "SLURM_STEP_NUM_TASKS"});
}

// Adds what all ranks of the job have in common. False if this process is not a rank.
inline bool append_job_id(RunKey& key) {
  if (launcher_rank() < 0) return false;
  const std::string_view step = environment_value("SLURM_STEP_ID");
  if (const std::string_view job = environment_value("PMIX_NAMESPACE"); !job.empty()) {
    key << "pmix-";
    append_plainly(key, job);
    if (launcher_size() > 0) key << "-" << launcher_size();
    // Open MPI 4 has only 16 bits of job id, but gives each job a random key too.
    const std::string_view nonce = environment_value("OMPI_MCA_orte_precondition_transports");
    if (!nonce.empty())
      append_plainly(key << "-", {nonce.data(), std::min<size_t>(nonce.size(), 8)});
  } else if (!step.empty() && environment_value("MPI_LOCALNRANKS").empty()) {
    append_plainly(key << "slurm-", environment_value("SLURM_JOB_ID"));
    append_plainly(key << ".", step);
  } else {
    detail::append_hydra_proxy(key);
  }
  return true;
}

}  // namespace lifeline::format
