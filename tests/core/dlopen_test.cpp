#include "tests/core/monitored.hpp"

using namespace lifeline::test;

TEST_CASE("dlopen keeps the caller's search path and error while a client listens") {
  const auto [result, log] = run_unnoticed(PRELOADED_MODES, "opens_libraries");
  CHECK(count_of(result.out, "closed: 0") == 3);
  CHECK(log.values("dlopen") == std::vector<long>{1, 1, 1, 0});
  CHECK(log.sequence("pre_dlopen dlopen dlclose post_dlclose")
            .starts_with("pre_dlopen dlopen dlclose post_dlclose pre_dlopen"));
}

TEST_CASE("dlopen keeps them when no client listens") {
  const Command bare{{program("core/opens_libraries")}};
  CHECK(run_ok(with_clients(bare, {"first"})).out == run_ok(bare).out);
}
