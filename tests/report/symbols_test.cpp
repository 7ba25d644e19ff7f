#include "tools/monitor-trace/reader/symbols/symbols.hpp"

#include <sys/stat.h>

#include "tests/report/fixture.hpp"
#include "tools/monitor-trace/reader/module_map.hpp"

namespace lifeline::test {
namespace {

// What the program says of itself; see there.
struct Places {
  std::string path = program("report/places");
  std::vector<std::string> words = split(run_ok({{path}}).out, ' ');

  uint64_t offset(size_t word) const { return std::stoull(words.at(word)); }
  int line(size_t word) const { return std::stoi(words.at(word)); }
  reader::Binary binary() const { return {path, "0123456789abcdef"}; }
};

TEST_CASE("a place has its demangled function, source line and inlined calls") {
  const Places places;
  reader::Symbols symbols;
  const uint32_t binary = symbols.add(places.binary());
  const reader::Code call = reader::Code{binary, places.offset(0)}.call_site();
  const std::vector<reader::Frame>& frames = symbols.frames(call);
  REQUIRE(frames.size() == 2);
  CHECK(contains(frames[0].function, "inlined"));
  CHECK(frames[0].place() == "places.cpp:" + places.words.at(1));
  CHECK(frames[1].function == "shapes::outer(int)");
  CHECK(frames[1].line == places.line(2));
  CHECK(symbols.function(call).function == "shapes::outer(int)");
  CHECK(symbols.variable({binary, places.offset(3) + 8}) == "shapes::lines+8");
  CHECK(symbols.problems().empty());
}

TEST_CASE("a binary that is not the one that ran gives no names") {
  const Places places;
  struct stat status {};
  stat(places.path.c_str(), &status);
  const auto size = static_cast<uint64_t>(status.st_size);
  const uint64_t modified = status.st_mtim.tv_sec * 1'000'000'000ULL + status.st_mtim.tv_nsec;
  const std::pair<reader::Binary, std::string> cases[] = {
      {{places.path, "", size, modified}, ""},
      {{places.path, "", size, modified - 1}, "rebuilt"},
      {{places.path, "fedcba9876543210", size, modified}, "rebuilt"},
      {{places.path + "-gone", "01"}, "is gone"},
      {{source("meson.build"), "01"}, "cannot be read"}};
  for (const auto& [binary, problem] : cases) {
    reader::Symbols symbols;
    const reader::Frame frame = symbols.frames({symbols.add(binary), places.offset(0)}).back();
    CHECK(frame.named == problem.empty());
    CHECK(contains(frame.function, "+0x") == !problem.empty());
    CHECK(contains(join(symbols.problems(), ""), problem));
  }
}

TEST_CASE("an address belongs to the library that held it at the time") {
  reader::ModuleMap modules;
  modules.load(0x1000, 0x9000, 0x1000, 0);
  modules.unload(0x1000, 100);
  modules.load(0x2000, 0x3000, 0x2000, 1);
  modules.unload(0x2000, 200);
  modules.load(0x2000, 0x4000, 0x2000, 2);
  modules.finish();
  CHECK(modules.locate(0x2010, 50) == reader::Code{0, 0x1010});
  CHECK(modules.locate(0x2010, 150) == reader::Code{1, 0x10});
  CHECK(modules.locate(0x2010, 250) == reader::Code{2, 0x10});
  CHECK(modules.locate(0x3010, 250) == reader::Code{2, 0x1010});
  CHECK(modules.locate(0x8000, 50) == reader::Code{0, 0x7000});
  CHECK(modules.locate(0x8000, 150) == reader::Code{reader::Code::no_binary, 0x8000});
}

}  // namespace
}  // namespace lifeline::test
