#include "tools/monitor-trace/report/labels.hpp"

#include <fmt/core.h>

#include <csignal>

#include "tools/monitor-trace/report/units.hpp"

namespace lifeline::report {
namespace {

std::string signal_name(int64_t number) {
  switch (number) {
#define LIFELINE_NAME(signal) \
  case signal:                \
    return #signal
    LIFELINE_NAME(SIGABRT);
    LIFELINE_NAME(SIGALRM);
    LIFELINE_NAME(SIGBUS);
    LIFELINE_NAME(SIGFPE);
    LIFELINE_NAME(SIGHUP);
    LIFELINE_NAME(SIGILL);
    LIFELINE_NAME(SIGINT);
    LIFELINE_NAME(SIGPIPE);
    LIFELINE_NAME(SIGQUIT);
    LIFELINE_NAME(SIGSEGV);
    LIFELINE_NAME(SIGSYS);
    LIFELINE_NAME(SIGTERM);
    LIFELINE_NAME(SIGTRAP);
    LIFELINE_NAME(SIGUSR1);
    LIFELINE_NAME(SIGUSR2);
    LIFELINE_NAME(SIGXCPU);
    LIFELINE_NAME(SIGXFSZ);
#undef LIFELINE_NAME
    default:
      return number > 0 ? fmt::format("signal {}", number) : "a signal";
  }
}

}  // namespace

std::string program_name(const reader::Process& process) {
  return process.command.empty() ? "(unknown)" : process.program();
}

std::string process_label(const reader::Process& process) {
  if (!process.is_mpi) return fmt::format("{} (pid {})", program_name(process), process.pid);
  return process.job == 0 ? fmt::format("rank {}", process.rank)
                          : fmt::format("rank {} of job {}", process.rank, process.job + 1);
}

std::string ending_label(const reader::Process& process) {
  switch (process.ending) {
    case reader::Ending::exit:
      return process.status < 0 ? "exit" : fmt::format("exit {}", process.status);
    case reader::Ending::signal:
      return signal_name(process.status);
    case reader::Ending::exec:
      return "exec";
    case reader::Ending::running:
      return "running";
    case reader::Ending::killed:
      return "killed";
    case reader::Ending::unknown:
      break;
  }
  return "no end";
}

std::string thread_role(const reader::Run& run, const analysis::ThreadProfile& thread) {
  if (thread.number == 0) return "main";
  if (thread.is_openmp_worker()) return "OpenMP worker";
  if (thread.start_routine.offset == 0) return thread.name.empty() ? "(unknown)" : thread.name;
  const reader::Frame& start = run.symbols.frames(thread.start_routine).back();
  // The kernel gives a thread its creator's name, cut to 15 bytes.
  const bool renamed =
      !thread.name.empty() && !program_name(run.processes[thread.process]).starts_with(thread.name);
  const bool is_std_thread =
      start.function == "execute_native_thread_routine" || start.function.starts_with("libstdc++");
  if (renamed && (!start.named || is_std_thread)) return thread.name;
  return is_std_thread ? "std::thread" : start.function;
}

std::string thread_numbers(const analysis::ThreadProfile& thread) {
  if (thread.count == 1) return std::to_string(thread.number);
  return fmt::format("{} and {} more", thread.number, count(thread.count - 1));
}

std::string thread_label(const reader::Run& run, const analysis::ThreadProfile& thread) {
  if (run.processes.size() == 1) return fmt::format("thread {}", thread.number);
  return fmt::format("thread {} of {}", thread.number,
                     process_label(run.processes[thread.process]));
}

std::string lock_label(const reader::Run& run, const analysis::Lock& lock) {
  if (lock.address == 0) return "(unnamed critical section)";
  if (lock.address == analysis::Lock::many) return "(many others)";
  if (std::string name = run.symbols.variable(lock.variable); !name.empty()) return name;
  if (run.processes.size() == 1) return fmt::format("{:#x}", lock.address);
  return fmt::format("{:#x} in {}", lock.address, process_label(run.processes[lock.process]));
}

std::string lock_phrase(const reader::Run& run, const analysis::Lock& lock) {
  if (lock.address == 0) return "OpenMP's unnamed critical section";
  if (lock.address == analysis::Lock::many) return "locks too many to tell apart";
  return fmt::format("the lock '{}'", lock_label(run, lock));
}

std::string site_label(const reader::Run& run, const analysis::LockSite& site) {
  return site.code.offset == 0 ? run.regions[site.region].name
                               : run.symbols.own_frame(site.code).text();
}

std::string counter_text(const analysis::Counts& counts, uint32_t counter) {
  const auto value = counts.of(counter);
  if (!value) return {};
  return counter == reader::cpu_time_counter ? duration(*value) : compact(*value);
}

}  // namespace lifeline::report
