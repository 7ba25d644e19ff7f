#include "tests/support/stack_dump.hpp"

#include <unistd.h>

#include <cstdlib>

#include "tests/support/command.hpp"
#include "tests/support/files.hpp"
#include "tests/support/paths.hpp"

namespace lifeline::test {

std::string stacks_of_group(pid_t group) {
  // gdb runs under a watchdog too, and its own hang must not start another gdb.
  static thread_local bool dumping = false;
  if (dumping || find_program("gdb").empty()) return "no stacks: gdb is missing or hangs\n";

  dumping = true;
  std::string stacks;
  for (const std::string& name : names_in("/proc")) {
    const pid_t pid = std::atoi(name.c_str());
    if (pid == 0 || getpgid(pid) != group) continue;
    const Result gdb = run({{"gdb", "-nx", "-batch", "-iex", "set debuginfod enabled off", "-p",
                             name, "-ex", "thread apply all backtrace 40"}});
    stacks += "--- process " + name + '\n' + gdb.out + gdb.err;
  }
  dumping = false;
  return stacks;
}

}  // namespace lifeline::test
