#include "callbacks/trace/causal/mapper.hpp"

#include <sys/wait.h>

#include "callbacks/trace/format/code_map.hpp"
#include "callbacks/trace/format/job.hpp"
#include "callbacks/trace/recorder/clone.hpp"
#include "callbacks/trace/recorder/memory.hpp"
#include "callbacks/trace/recorder/run.hpp"
#include "callbacks/trace/recorder/settings.hpp"

namespace lifeline::causal {
namespace {

// A zero byte follows each.
constinit std::string_view analyzer, named_functions, named_lines, library_path;

// The child shares our memory, and we sleep until it execs or ends.
long start_child(int (*function)(void*), void* argument, int exit_signal) {
  alignas(16) char stack[16 << 10];
  return __clone(function, std::end(stack), CLONE_VM | CLONE_VFORK | exit_signal, argument);
}

void reap(long child) {
  if (child > 0) sys::call(SYS_wait4, child, nullptr, __WALL, nullptr);
}

int become_analyzer(void* arguments) {
  const char* const environment[] = {library_path.data(), nullptr};
  return static_cast<int>(sys::call(SYS_execve, analyzer.data(), arguments, environment));
}

// A child that execs always signals its parent, so that has to be one of ours which does not.
int supervise_analyzer(void* arguments) {
  reap(start_child(become_analyzer, arguments, SIGCHLD));
  return 0;
}

format::FixedText<24> digits(uint64_t number) { return format::FixedText<24>() << number; }

}  // namespace

void configure_mapper(std::string_view functions, std::string_view lines) {
  analyzer = trace::keep(trace::setting_text(options::analyzer));
  named_functions = functions;
  named_lines = lines;
  static constinit format::Path variable;
  variable << "LD_LIBRARY_PATH=" << format::environment_value("LD_LIBRARY_PATH");
  library_path = variable.view();
}

void name_code_map(const trace::Module& module, uint64_t piece, format::Path& path) {
  uint64_t key = format::CodeMapHeader::current_magic;
  for (const std::string_view part : {module.load.path, module.load.build_id, named_functions,
                                      named_lines, digits(module.load.modified_ns).view()}) {
    key = format::hash_text(part, key + 1);
  }
  path << trace::run_folder() << "/../" << format::code_map_folder << '/' << key << '-' << piece;
}

void write_code_map(const trace::Module& module, uint64_t piece, const format::Path& path) {
  const format::ModuleLoad& load = module.load;
  const auto size = digits(load.file_size), modified = digits(load.modified_ns);
  const auto number = digits(piece);
  const char* arguments[] = {"monitor-trace",
                             format::code_map_command,
                             path.c_str(),
                             load.path.data(),
                             load.build_id.data(),
                             size.c_str(),
                             modified.c_str(),
                             number.c_str(),
                             named_functions.data(),
                             named_lines.data(),
                             nullptr};
  reap(start_child(supervise_analyzer, arguments, 0));
}

}  // namespace lifeline::causal
