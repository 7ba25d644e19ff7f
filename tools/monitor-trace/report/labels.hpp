#pragma once

#include <string>

#include "tools/monitor-trace/analysis/profile.hpp"

// What to call things. Each may hold any bytes.
namespace lifeline::report {

// "solver"
std::string program_name(const reader::Process& process);
// "rank 3", or "solver (pid 1234)"
std::string process_label(const reader::Process& process);
// "exit 0", "SIGSEGV", "exec", "running", "killed"
std::string ending_label(const reader::Process& process);
// "main", or its start routine, or else its name.
std::string thread_role(const reader::Run& run, const analysis::ThreadProfile& thread);
// "2", or for a sum "2 and 99 more"
std::string thread_numbers(const analysis::ThreadProfile& thread);
// "thread 2", with "of rank 3" or the like if the run has several processes.
std::string thread_label(const reader::Run& run, const analysis::ThreadProfile& thread);
// "queue_mutex", or "0x55d0c8a2f040 in rank 3"
std::string lock_label(const reader::Run& run, const analysis::Lock& lock);
// The same in a sentence: "the lock 'queue_mutex'"
std::string lock_phrase(const reader::Run& run, const analysis::Lock& lock);
// "push (queue.c:42)"
std::string site_label(const reader::Run& run, const analysis::LockSite& site);
// A counter's value, with a unit if it has one.
std::string counter_text(const analysis::Counts& counts, uint32_t counter);

}  // namespace lifeline::report
