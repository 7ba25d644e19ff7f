// What a user does with an install, after it was moved to a place with a space in its name.
#include <unistd.h>

#include <filesystem>

#include "tests/scripts/scripts.hpp"

using namespace lifeline::test;
namespace fs = std::filesystem;

namespace {

const std::string client_source = source("tests/programs/scripts/client.c");

class MovedInstall {
 public:
  MovedInstall() {
    fs::copy(staged(""), prefix, fs::copy_options::recursive | fs::copy_options::copy_symlinks);
  }

  [[nodiscard]] std::string moved(const std::string& staged_path) const {
    return prefix / fs::relative(staged_path, staged(""));
  }

  [[nodiscard]] Result run_here(const Arguments& argv) const {
    return run_ok({.argv = argv,
                   .env = {{"TMPDIR", folder.path()},
                           {"CC", join(c_compiler(), " ")},
                           {"PKG_CONFIG_PATH", moved(staged_lib("pkgconfig"))}},
                   .folder = folder.path()});
  }

  [[nodiscard]] std::string callbacks_of(const std::string& client) const {
    return run_here({moved(staged_bin("monitor-run")), "-i", client, program("scripts/empty")}).out;
  }

  TempFolder folder;
  fs::path prefix = folder / "my tools";
};

const MovedInstall& install() {
  static const MovedInstall shared;
  return shared;
}

Arguments completions(const Arguments& words) {
  const std::string script = R"(
    source "$0"
    COMP_WORDS=("$@") COMP_CWORD=$(($# - 1))
    _lifeline_complete "$1" "${!#}"
    printf '%s\n' "${COMPREPLY[@]}")";
  const std::string file = staged("share/bash-completion/completions/" + words[0]);
  Command command{words};
  command.argv[0] = staged_bin(words[0]);
  return lines_of(run_ok(command.under({"bash", "-c", script, file})).out);
}

void skip_without_tracer() {
  if (!fs::exists(staged_bin("monitor-trace"))) skip("the tracer is not built");
}

}  // namespace

TEST_CASE("the scripts run from a moved install, through a link") {
  const TempFolder& folder = install().folder;
  fs::create_symlink(install().moved(staged_bin("monitor-run")), folder / "run");
  fs::create_symlink(install().moved(staged_bin("monitor-link")), folder / "link");
  const std::string empty = program("scripts/empty");
  CHECK(install().run_here({"./run", "-i", program("scripts/client.so"), empty}).out ==
        one_process);

  const Command link{{program("scripts/libempty-main.a"), "-o", "linked"}};
  const Arguments options{"./link", "-i", program("scripts/libclient-archive.a")};
  CHECK(install().run_here(link.under(c_compiler()).under(options).argv).err.empty());
  CHECK(install().run_here({"./linked"}).out == one_process);
}

TEST_CASE("the tracer runs from a moved install") {
  skip_without_tracer();
  const Result result = install().run_here({install().moved(staged_bin("monitor-trace")), "record",
                                            "--report", program("scripts/empty")});
  INFO(result);
  CHECK(contains(result.err, "empty"));
}

TEST_CASE("the launchers pass over a folder for links that others can change") {
  skip_without_tracer();
  const TempFolder folder;
  const std::string links = folder / "lifeline-" + std::to_string(geteuid());
  fs::create_directory(links + ".0");
  fs::permissions(links + ".0", fs::perms::all);
  Command command{{"printenv", "LD_PRELOAD"}, {{"TMPDIR", folder.path()}}};
  command = GENERATE(false, true)
                ? command.under({install().moved(staged_bin("monitor-trace")), "record"})
                : command.under({install().moved(staged_bin("monitor-run"))});
  CHECK(run_ok(command).out.starts_with(links + ".1/"));
  CHECK(fs::is_empty(links + ".0"));
}

TEST_CASE("a client builds through pkg-config") {
  program_or_skip("pkg-config");
  const std::string script =
      R"sh(eval "$CC -shared -fPIC -o client.so \"\$0\" $(pkg-config --cflags --libs lifeline)")sh";
  CHECK(install().run_here({"sh", "-c", script, client_source}).err.empty());
  CHECK(install().callbacks_of("client.so") == one_process);
}

TEST_CASE("a client builds through CMake's find_package") {
  program_or_skip("cmake");
  write_file(install().folder / "CMakeLists.txt", R"(
    cmake_minimum_required(VERSION 3.16)
    project(client C)
    find_package(Lifeline 0.1 REQUIRED)
    add_library(client MODULE "${SOURCE}")
    target_link_libraries(client Lifeline::monitor)
  )");
  const std::string config = install().moved(staged_lib("cmake/Lifeline"));
  const std::string script =
      R"(cmake -G Ninja -B cmake -DLifeline_DIR="$0" -DSOURCE="$1" && cmake --build cmake)";
  CHECK(install().run_here({"sh", "-c", script, config, client_source}).err.empty());
  CHECK(install().callbacks_of("cmake/libclient.so") == one_process);
}

TEST_CASE("each command has a version, examples and a man page that names all its options") {
  const std::string name =
      GENERATE(as<std::string>{}, "monitor-run", "monitor-link", "monitor-trace");
  if (name == "monitor-trace") skip_without_tracer();
  CHECK(contains(run_ok({{staged_bin(name), "--version"}}).out, "0.1"));
  CHECK(contains(run_ok({{staged_bin(name), "--help"}}).out, "Example"));

  Arguments options = completions({name, "--"});
  if (name == "monitor-trace") {
    for (const std::string& command : completions({name, ""})) {
      const Arguments more = completions({name, command, "--"});
      options.insert(options.end(), more.begin(), more.end());
    }
  }
  std::string page = read_file(staged("share/man/man1/" + name + ".1"));
  std::erase(page, '\\');
  REQUIRE(!options.empty());
  for (const std::string& option : options) {
    INFO("packaging/man/" << name << ".1 lacks " << option);
    CHECK(contains(page, option));
  }
}

TEST_CASE("bash completes options, commands and choices") {
  CHECK(completions({"monitor-run", "--in"}) == Arguments{"--insert"});
  CHECK(completions({"monitor-run", "-i", "printen"}).empty());
  CHECK(completions({"monitor-run", "-i", "client.so", "printen"}).at(0) == "printenv");
  CHECK(completions({"monitor-run", "-d", "ls", "--in"}).empty());
  CHECK(completions({"monitor-link", "--w"}) == Arguments{"--wrap"});

  skip_without_tracer();
  CHECK(completions({"monitor-trace", "rep"}) == Arguments{"report"});
  CHECK(completions({"monitor-trace", "report", "folder", "--js"}) == Arguments{"--json"});
  CHECK(completions({"monitor-trace", "export", "--format", "js"}) == Arguments{"jsonl"});
}
