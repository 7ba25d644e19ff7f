#include "callbacks/trace/recorder/settings.hpp"

#include "callbacks/trace/format/job.hpp"
#include "callbacks/trace/recorder/memory.hpp"
#include "callbacks/trace/recorder/source.hpp"

namespace lifeline::trace {
namespace {

format::FixedText<40> variable_of(const options::Option& option) {
  format::FixedText<40> variable;
  variable << options::variable_prefix;
  for (const char c : option.name) variable << options::variable_letter(c);
  return variable;
}

}  // namespace

std::string_view setting_text(const options::Option& option) {
  const std::string_view text = format::environment_value(variable_of(option).view());
  return text.empty() ? option.fallback : text;
}

uint64_t setting(const options::Option& option) {
  const std::string_view text = setting_text(option);
  if (text.empty()) return 0;
  const std::optional<uint64_t> value = options::parse(option, text);
  if (value && *value >= option.least && *value <= option.most) return *value;
  format::FixedText<200> message;
  warn((message << "ignoring the bad value of " << variable_of(option).view()
                << "; see 'monitor-trace record --help'")
           .view());
  return options::parse(option, option.fallback).value_or(0);
}

// Not setenv, which allocates, and which some programs replace with one that is not ready yet.
void pass_on_setting(const options::Option& option, std::string_view value) {
  const auto prefix = variable_of(option) << "=";
  size_t count = 0;
  while (environ != nullptr && environ[count] != nullptr) ++count;
  auto** const entries = static_cast<char**>(arena.allocate((count + 2) * sizeof(char*)));
  auto* const added = static_cast<char*>(arena.allocate(prefix.size() + value.size() + 1));
  if (entries == nullptr || added == nullptr) return;
  std::copy(value.begin(), value.end(), std::copy_n(prefix.c_str(), prefix.size(), added));
  *std::remove_copy_if(environ, environ + count, entries, [&](std::string_view entry) {
    return entry.starts_with(prefix.view());
  }) = added;
  environ = entries;
}

}  // namespace lifeline::trace
