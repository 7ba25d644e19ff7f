#include "callbacks/trace/recorder/run.hpp"

#include "callbacks/trace/format/run_folder.hpp"
#include "callbacks/trace/recorder/files.hpp"
#include "callbacks/trace/recorder/memory.hpp"
#include "callbacks/trace/recorder/settings.hpp"
#include "libmonitor/sys/clock.hpp"
#include "libmonitor/sys/small_file.hpp"

namespace lifeline::trace {
namespace {

constinit format::Path folder;
constinit uint64_t launched = 0;
constinit format::ProcessBegin description;

void start_run() {
  static constinit format::RunKey key;
  pass_on_setting(options::output, folder.view());
  // If this fails, so does creating the file, which then says why.
  if (format::claim_run_folder(folder, key) == 0) pass_on_setting(options::run, key.view());
  format::FixedText<24> time;
  pass_on_setting(options::launched, (time << launched).view());
}

// Read once: a fork child has its parent's.
void describe_program() {
  static constinit utsname system{};
  static constinit char command[4096];
  sys::call(SYS_uname, &system);
  description.host = system.nodename;
  description.command = sys::read_small_file("/proc/self/cmdline", command);
  if (description.command.ends_with('\0')) description.command.remove_suffix(1);
  if (description.command.empty()) description.command = program_invocation_name;
  description.launcher_rank = format::launcher_rank();
  description.launcher_size = format::launcher_size();
}

}  // namespace

void join_run() {
  launched = setting(options::launched);
  if (launched == 0) launched = sys::now(CLOCK_REALTIME);
  append_absolute(folder, setting_text(options::output));
  if (const std::string_view key = setting_text(options::run); !key.empty()) {
    folder << "/" << format::run_prefix << key;
  } else {
    start_run();
  }
  describe_program();
}

std::string_view run_folder() { return folder.view(); }

uint64_t run_launched() { return launched; }

format::ProcessBegin process_description(pid_t pid, bool forked) {
  format::ProcessBegin own = description;
  own.pid = pid;
  own.parent_pid = sys::call(SYS_getppid);
  own.forked = forked;
  return own;
}

}  // namespace lifeline::trace
