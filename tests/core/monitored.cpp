#include "tests/core/monitored.hpp"

#include <filesystem>

namespace lifeline::test {
namespace {

const TempFolder& link_folder() {
  static const TempFolder folder;
  return folder;
}

std::string compile(const std::string& name) {
  std::string object = link_folder() / (std::filesystem::path(name).stem().string() + ".o");
  if (std::filesystem::exists(object)) return object;
  const bool is_cxx = name.ends_with(".cpp");
  Arguments argv = is_cxx ? cxx_compiler() : c_compiler();
  if (is_cxx) argv.insert(argv.end(), {"-std=c++20", "-fno-exceptions"});
  argv.insert(argv.end(), {"-O1", "-DMONITOR_STATIC", "-I" + source("include"), "-c",
                           source("tests/programs/core/" + name), "-o", object});
  run_ok({argv});
  return object;
}

}  // namespace

std::string client(const std::string& name) { return program("core/" + name + ".so"); }

Command with_clients(const Command& command, const std::vector<std::string>& names) {
  Arguments launcher{staged_bin("monitor-run")};
  for (const std::string& name : names) launcher.insert(launcher.end(), {"-i", client(name)});
  return command.under(launcher);
}

std::string link_statically(const std::string& main, const std::vector<std::string>& clients) {
  const std::string object = compile(main);
  std::string linked = object + std::to_string(clients.size()) + ".static";
  if (std::filesystem::exists(linked)) return linked;
  Arguments argv{staged_bin("monitor-link")};
  for (const std::string& name : clients) argv.insert(argv.end(), {"-i", compile(name)});
  for (const std::string& word : c_compiler()) argv.push_back(word);
  argv.insert(argv.end(), {"-static", "-s", "-pthread", object, "-lrt", "-lutil", "-o", linked});
  run_ok({argv});
  return linked;
}

Monitored run_logged(Command command) {
  const TempFolder folder;
  write_file(folder / "log", "");
  command.env["EVENT_LOG"] = folder / "log";
  Result result = run(command);
  return {std::move(result), EventLog(read_file(folder / "log"))};
}

Monitored run_unnoticed(Mode mode, const std::string& name, const Arguments& arguments) {
  Command command = Command{arguments}.under({program("core/" + name)});
  const Result bare = run(command);
  if (mode == Mode::linked) {
    command.argv[0] = link_statically(name + ".c", {"clients/logger.c"});
  } else if (mode == Mode::pestered) {
    command = with_clients(command, {"logger", "pest"});
  } else {
    command = with_clients(command, {"logger"});
  }
  Monitored seen = run_logged(command);
  INFO(bare);
  INFO(seen.result);
  INFO(seen.log.text().substr(0, 3000));
  REQUIRE_FALSE(contains(bare.out, "not true"));
  CHECK(seen.result.out == bare.out);
  CHECK(seen.result.exit_code == bare.exit_code);
  CHECK(seen.result.signal == bare.signal);
  const std::string broken = seen.log.broken_promises();
  INFO(broken);
  CHECK(broken.empty());
  return seen;
}

}  // namespace lifeline::test
