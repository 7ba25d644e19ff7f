#include "tools/monitor-trace/launch/settings.hpp"

#include <fmt/core.h>

#include <cstdlib>

#include "callbacks/trace/format/option_values.hpp"
#include "tools/monitor-trace/support/failure.hpp"

namespace lifeline::launch {
namespace {

std::string expectation(const options::Option& option) {
  switch (option.type) {
    case options::Type::flag:
      return "1 or 0";
    case options::Type::duration:
      return "a time such as 2s, 1.5m or 50ms";
    case options::Type::size:
      return "a size such as 500K, 100M or 2G";
    case options::Type::choice:
      return fmt::format("one of {}", option.choices);
    case options::Type::choices:
      return fmt::format("any of {}", option.choices);
    default:
      return "a number";
  }
}

void check(const options::Option& option, const std::string& origin, const std::string& value) {
  const std::optional<uint64_t> parsed = options::parse(option, value);
  if (!parsed) {
    throw Failure(fmt::format("{} takes {}, not '{}'", origin, expectation(option), value));
  }
  if (*parsed < option.least || *parsed > option.most) {
    throw Failure(fmt::format("{} takes {}, not '{}'", origin, option.range, value));
  }
}

}  // namespace

std::string variable_of(const options::Option& option) {
  std::string variable(options::variable_prefix);
  for (const char c : option.name) variable += options::variable_letter(c);
  return variable;
}

std::string setting(const options::Option& option) {
  const char* const value = std::getenv(variable_of(option).c_str());
  return std::string(value != nullptr && *value != '\0' ? value : option.fallback);
}

void export_setting(const options::Option& option, const std::string& value) {
  setenv(variable_of(option).c_str(), value.c_str(), 1);
}

void export_settings(const Request& request) {
  for (const options::Option* option : options::all) {
    if (const auto given = request.values.find(option); given != request.values.end()) {
      check(*option, fmt::format("--{}", option->name), given->second);
      export_setting(*option, given->second);
    } else if (option->commands == options::internal) {
      unsetenv(variable_of(*option).c_str());  // Left by a monitor-trace that started us.
    } else if (const std::string value = setting(*option); !value.empty()) {
      check(*option, variable_of(*option), value);
    }
  }
}

}  // namespace lifeline::launch
