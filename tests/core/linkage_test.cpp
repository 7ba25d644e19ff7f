// Code inside the monitored process may be entered from a signal handler or from the program's
// malloc. So what each library imports and exports is held to a list, and a new name is a decision.
#include <filesystem>
#include <regex>
#include <set>

#include "tests/core/monitored.hpp"

using namespace lifeline::test;

namespace {

// The list's words, each a regular expression; `#` starts a comment.
std::regex names_listed_in(const std::string& file) {
  std::vector<std::string> names;
  for (const std::string& line : lines_of(read_file(source("tests/core/linkage/" + file)))) {
    for (const std::string& name : split(line.substr(0, line.find('#')), ' '))
      names.push_back(name);
  }
  return std::regex(join(names, "|"));
}

std::set<std::string> symbols_of(const std::string& library, const std::string& selection) {
  std::set<std::string> names;
  for (const std::string& line : lines_of(run_ok({{"nm", "-DP", selection, library}}).out)) {
    const bool is_version_name = split(line, ' ').at(1) == "A";
    if (!is_version_name) names.insert(line.substr(0, line.find_first_of("@ ")));
  }
  return names;
}

std::vector<std::string> unlisted(const std::set<std::string>& names, const std::string& file) {
  const std::regex listed = names_listed_in(file);
  std::vector<std::string> found;
  for (const std::string& name : names) {
    if (!std::regex_match(name, listed)) found.push_back(name);
  }
  return found;
}

std::vector<std::string> matches(const std::string& text, const std::string& pattern) {
  const std::regex expression(pattern);
  return {std::sregex_token_iterator(text.begin(), text.end(), expression, 1), {}};
}

}  // namespace

TEST_CASE("the libraries import, export and need only what is listed, and keep little in TLS") {
  const std::string name = GENERATE("core", "tracer");
  const std::string library =
      staged_lib(name == "core" ? "libmonitor.so.0" : "libmonitor-trace.so");
  if (!std::filesystem::exists(library)) skip("the tracer was not built");
  CAPTURE(name);
  const std::vector<std::string> none;
  CHECK(unlisted(symbols_of(library, "--undefined-only"), name + "-imports.txt") == none);
  CHECK(unlisted(symbols_of(library, "--defined-only"), name + "-exports.txt") == none);

  const std::string headers = run_ok({{"readelf", "-dlW", library}, {{"LC_ALL", "C"}}}).out;
  const std::set<std::string> allowed{"libc.so.6", "libmonitor.so.0", "ld-linux-aarch64.so.1"};
  for (const std::string& needed : matches(headers, R"(NEEDED.*\[(.*)\])")) {
    CAPTURE(needed);
    CHECK(allowed.contains(needed));
  }
  CHECK(std::stoul(matches(headers, R"(TLS(?: +\w+){4} +(\w+))").at(0), nullptr, 16) <= 128);
}

TEST_CASE("the core defines every support function of its headers, under the original's soname") {
  const std::string library = staged_lib("libmonitor.so.0");
  const std::set<std::string> exported = symbols_of(library, "--defined-only");
  const std::string classic = read_file(source("include/monitor.h"));
  const std::string declarations = classic.substr(classic.find("/* Support functions */")) +
                                   read_file(source("include/monitor/client.h"));
  std::vector<std::string> wanted = matches(declarations, R"((monitor_\w+)\()");
  CHECK(wanted.size() > 35);
  wanted.insert(wanted.end(), {"monitor_main", "monitor_begin_thread"});
  for (const char* number : {"1", "2", "3", "4"}) {
    wanted.push_back(std::string("monitor_main_fence") + number);
    wanted.push_back(std::string("monitor_thread_fence") + number);
  }
  for (const std::string& name : wanted) {
    CAPTURE(name);
    CHECK(exported.contains(name));
  }
  CHECK(contains(run_ok({{"readelf", "-d", library}}).out, "[libmonitor.so.0]"));
}
