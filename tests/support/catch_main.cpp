#define CATCH_CONFIG_RUNNER
#include "tests/support/catch.hpp"

#if LIFELINE_CATCH_VERSION == 3
#include <catch2/catch_all.hpp>
#include <catch2/reporters/catch_reporter_event_listener.hpp>
#include <catch2/reporters/catch_reporter_registrars.hpp>
using ListenerBase = Catch::EventListenerBase;
#else
using ListenerBase = Catch::TestEventListenerBase;
#endif

#include <sys/resource.h>

#include <iostream>

#include "tests/support/paths.hpp"

namespace {

std::string skip_reason;

// Prints one line for each test case, which `tools/dev test` counts.
class VerdictListener : public ListenerBase {
 public:
  using ListenerBase::ListenerBase;

  void testCaseStarting(const Catch::TestCaseInfo& info) override {
    name_ = info.name;
    skip_reason.clear();
  }

  void testCaseEnded(const Catch::TestCaseStats& stats) override {
    if (stats.totals.assertions.failed > 0) {
      std::cout << "[failed] " << name_ << '\n';
    } else if (!skip_reason.empty()) {
      std::cout << "[skipped] " << name_ << ": " << skip_reason << '\n';
    } else {
      std::cout << "[passed] " << name_ << '\n';
    }
    std::cout.flush();
  }

 private:
  std::string name_;
};

}  // namespace

CATCH_REGISTER_LISTENER(VerdictListener)

namespace lifeline::test {

void skip(const std::string& reason) {
  skip_reason = reason;
  // Catch ends a test case on this exception, and counts no failure for it.
  throw Catch::TestFailureException{};
}

std::string program_or_skip(const std::string& name) {
  std::string path = find_program(name);
  if (path.empty()) skip(name + " is not installed");
  return path;
}

}  // namespace lifeline::test

int main(int argc, char** argv) {
  // Many test programs crash on purpose.
  rlimit core_size{};
  getrlimit(RLIMIT_CORE, &core_size);
  core_size.rlim_cur = 0;
  setrlimit(RLIMIT_CORE, &core_size);
  return Catch::Session().run(argc, argv);
}
