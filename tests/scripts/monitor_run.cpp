#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <csignal>

#include "tests/scripts/scripts.hpp"

using namespace lifeline::test;

namespace {

const std::string client = program("scripts/client.so");
const std::string empty = program("scripts/empty");

Result monitor_run(const Command& command) {
  return run(command.under({staged_bin("monitor-run")}));
}

void copy_with_mode(const std::string& from, const std::string& to, mode_t mode = 0755) {
  write_file(to, read_file(from));
  chmod(to.c_str(), mode);
}

// Without what every bash script changes, and what ours is there to change.
Arguments comparable_environment(const Result& env) {
  Arguments entries = split(env.out, '\0');
  std::erase_if(entries, [](const std::string& entry) {
    const Arguments names{"_=", "PWD=", "OLDPWD=", "SHLVL=", "PS1=", "PS2=", "LD_PRELOAD="};
    return std::any_of(names.begin(), names.end(), [&](auto& n) { return entry.starts_with(n); });
  });
  std::sort(entries.begin(), entries.end());
  return entries;
}

}  // namespace

TEST_CASE("monitor-run takes every spelling of -i, and a relative path") {
  const Arguments spelling =
      GENERATE(Arguments{"-i", "client.so"}, Arguments{"-iclient.so", "--"},
               Arguments{"--insert", "./client.so"}, Arguments{"--insert=../scripts/client.so"});
  const Command command{.argv = {"env", "-C", "/", empty}, .folder = program("scripts")};
  const Result result = monitor_run(command.under(spelling));
  INFO(result);
  CHECK(result.out == "init_process\nfini_process 3\n" + one_process);
  CHECK(result.err.empty());
}

TEST_CASE("monitor-run becomes the command") {
  const Result result =
      monitor_run({{"sh", "-c", R"(printf '%s|' $$ "$@"; exit 7)", "sh", "a b", "", "*", "-d"}});
  CHECK(result.out == std::to_string(result.pid) + "|a b||*|-d|");
  CHECK(result.exit_code == 7);
  CHECK(monitor_run({{"sh", "-c", "kill -TERM $$"}}).signal == SIGTERM);
}

TEST_CASE("monitor-run preloads clients, then the user's libraries, then one core") {
  const std::string mine = program("scripts/liboptional-shared.so");
  const Command nested{
      .argv = {"-i", mine, "-i", client, "printenv", "LD_PRELOAD"},
      .env = {{"LD_PRELOAD", "libm.so.6"}},
  };
  const Result result = monitor_run(nested.under({staged_bin("monitor-run")}));
  INFO(result);
  const Arguments preload = split(lines_of(result.out).back(), ':');
  REQUIRE(preload.size() == 4);
  CHECK(preload[0].ends_with("/liboptional-shared.so"));
  CHECK(preload[1].ends_with("/client.so"));
  CHECK(preload[2] == "libm.so.6");
  CHECK(preload[3].ends_with("/libmonitor.so.0"));
}

TEST_CASE("monitor-run leaves the rest of the environment alone") {
  const TempFolder folder;
  write_file(folder / "startup", "export SPOILED=1");
  const Command env{.argv = {"env", "-0"},
                    .env = {{"BASH_ENV", folder / "startup"},
                            {"BASH_FUNC_module%%", "() { echo module; }"},
                            {"BASH_FUNC_read%%", "() { exit 9; }"},
                            {"odd.name", "kept"},
                            {"LC_ALL", "C.UTF-8"},
                            {"program", "kept"},
                            {"preload", "kept"},
                            {"head", "kept"}}};
  CHECK(comparable_environment(monitor_run(env)) == comparable_environment(run(env)));
}

TEST_CASE("monitor-run -d turns on the core's log") {
  CHECK(monitor_run({{empty}}).err.empty());
  CHECK(!monitor_run({{GENERATE(as<std::string>{}, "-d", "--debug"), empty}}).err.empty());
}

TEST_CASE("monitor-run loads a client whose path LD_PRELOAD cannot hold") {
  const TempFolder folder;
  const std::string path =
      folder / GENERATE(as<std::string>{}, "a b/c.so", "a:b/c.so", "$LIB/c.so", "a/b c:d.so");
  copy_with_mode(client, path);
  const Command command{.argv = {"-i", path, empty}, .env = {{"TMPDIR", folder.path()}}};
  CHECK(monitor_run(command).out == one_process);
  CHECK(monitor_run(command).out == one_process);

  check_refused(monitor_run({.argv = command.argv, .env = {{"TMPDIR", folder / "absent"}}}), 125,
                "private folder");
}

TEST_CASE("monitor-run refuses bad arguments before the command starts") {
  check_refused(monitor_run({}), 125, "no command");
  check_refused(monitor_run({{"-i"}}), 125, "needs the path");
  check_refused(monitor_run({{"--nonsense", "echo"}}), 125, "'--nonsense'");
  check_refused(monitor_run({{"-i", "absent.so", "echo"}}), 125, "'absent.so' does not exist");
  check_refused(monitor_run({{"-i", program("scripts/libclient-archive.a"), "echo"}}), 125,
                "-shared");
  check_refused(monitor_run({{"-i", "/", "echo"}}), 125, "-shared");
  check_refused(monitor_run({{"no-such-command"}}), 127, "not found");
  check_refused(monitor_run({{source("LICENSE")}}), 126, "not an executable");
}

TEST_CASE("monitor-run refuses a static program, but not a script that runs one") {
  const std::string closed = program("scripts/empty-static");
  check_refused(monitor_run({{closed}}), 125, "monitor-link");

  const TempFolder folder;
  write_file(folder / "script", "#!/bin/sh\nexec \"$1\"\n");
  chmod((folder / "script").c_str(), 0755);
  const Result result = monitor_run({{"-i", client, folder / "script", closed}});
  CHECK(result.ok());
  CHECK(result.out == "init_process\nfini_process 3\n");
}

TEST_CASE("monitor-run refuses a program that is setuid to another user") {
  const TempFolder folder;
  const std::string path = folder / "program";
  copy_with_mode(empty, path, 04755);
  CHECK(monitor_run({{"-i", client, path}}).out == one_process);

  if (chown(path.c_str(), geteuid() + 1, -1) != 0) skip("only root can give a file away");
  chmod(path.c_str(), 04755);
  check_refused(monitor_run({{path}}), 125, "setuid");
}
