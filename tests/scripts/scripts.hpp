#pragma once

#include "tests/support/catch.hpp"
#include "tests/support/command.hpp"
#include "tests/support/paths.hpp"
#include "tests/support/text.hpp"

namespace lifeline::test {

// What programs/scripts/client.c prints for a program with no thread but main.
inline const std::string one_process = "init_process\nfini_process 1\n";

inline void check_refused(const Result& result, int exit_code, const std::string& cause) {
  INFO(result);
  CHECK(result.exit_code == exit_code);
  CHECK(result.out.empty());
  CHECK(contains(result.err, cause));
}

}  // namespace lifeline::test
