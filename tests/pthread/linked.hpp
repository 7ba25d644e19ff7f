// Links test programs with the tracer's archive, as users of monitor-link do.
#pragma once

#include "tests/support/command.hpp"
#include "tests/support/paths.hpp"

namespace lifeline::test {

// `arguments` are the compiler's, but for the output. With `listening`, the program also gets
// programs/pthread/listener.cpp.
inline Command linked_with_tracer(const TempFolder& folder, const Arguments& compiler,
                                  Arguments arguments, bool listening = false) {
  Arguments linker{staged_bin("monitor-link"), "-i", staged_lib("libmonitor-trace.a")};
  if (listening) linker.insert(linker.end(), {"-i", program("pthread/liblistener.a")});
  arguments.insert(arguments.end(), {"-D_GNU_SOURCE", "-o", folder / "program"});
  run_ok(Command{arguments}.under(compiler).under(linker));
  return {{folder / "program"}};
}

}  // namespace lifeline::test
