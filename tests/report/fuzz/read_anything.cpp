#include "tests/report/fuzz/read_anything.hpp"

#include <filesystem>
#include <fstream>

#include "tools/monitor-trace/report/diff.hpp"
#include "tools/monitor-trace/support/failure.hpp"

namespace lifeline::test {

bool read_anything(std::string_view bytes, const std::string& folder) try {
  const std::string run = folder + "/run-1";
  std::filesystem::remove_all(run);
  std::filesystem::create_directories(run);
  const std::string_view magic(reinterpret_cast<const char*>(&format::file_magic),
                               sizeof format::file_magic);
  const bool filtered = bytes.size() % 2 != 0;
  for (int number = 0; !bytes.empty(); ++number) {
    const std::string_view file = bytes.substr(0, bytes.find(magic, 1));
    std::ofstream(run + '/' + std::to_string(number) + ".trace") << file;
    bytes.remove_prefix(file.size());
  }
  report::InputOptions options;
  options.folder = folder;
  if (filtered) options.from = "1.1ms", options.to = "1.4ms";
  const report::Input input(options);
  const report::Report report(input);
  static std::FILE* const nowhere = std::fopen("/dev/null", "w");
  report::write_json(report, nowhere);
  return !report::to_text(report, {}).empty() && !report::diff_text(report, report, {}).empty();
} catch (const Failure&) {
  return false;
}

}  // namespace lifeline::test
