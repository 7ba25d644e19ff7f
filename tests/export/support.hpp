#pragma once

#include <cstdint>
#include <map>
#include <string>

#include "tests/support/catch.hpp"
#include "tests/support/command.hpp"
#include "tests/support/files.hpp"
#include "tests/support/paths.hpp"
#include "tests/support/text.hpp"

namespace lifeline::test {

// A name that would break out of each format if it were written as it is, and how it must appear
// where there is no escaping of the format's own.
inline const std::string hostile_name =
    "a\"b\\c\nEVENT_TYPE</script><img src=x onerror=\"document.title='hit'\">\xff:1";
inline const std::string hostile_name_as_text =
    "a\"b\\c\\nEVENT_TYPE</script><img src=x onerror=\"document.title='hit'\">\uFFFD:1";

inline constexpr bool with_otf2 = WITH_OTF2;

using CallCounts = std::map<std::string, uint64_t>;

// A folder for a trace, and for what is exported from it.
struct Workspace {
  [[nodiscard]] Command command(const Arguments& options) const;

  // Returns the path of the export, whose suffix tells the format. Nothing may be printed.
  std::string export_to(const std::string& name, const Arguments& options = {}) const;

  // How often the report says that each region was entered.
  [[nodiscard]] CallCounts reported_calls(const Arguments& options = {}) const;

  TempFolder folder;
  std::string trace = folder / "trace";
};

// Two processes with one pid on different hosts, and a record of nearly every kind:
//
//   main      "solve" 1000-9000, PAPI_TOT_INS 100 to 700 around hostile_name 2000-3000; the value
//             "residual" -5 and the progress point "step"; paused 9500-9800; ends at 10000
//   thread 1  created at 1100, lives 1200-8000; pthread_mutex_lock 4000-6000; two samples; "never
//             left" from 7000
void write_mixture(const std::string& folder);

// A millisecond in which main works and another thread has a microsecond of CPU time.
void write_sleeper(const std::string& folder, int rank);

// Fills the workspace with the trace of this name, and returns the filters to read it with.
Arguments prepare(const Workspace& workspace, const std::string& name);

inline const Arguments trace_names{"mixture", "ring", "part of a ring", "short threads",
                                   "recorded"};

}  // namespace lifeline::test
