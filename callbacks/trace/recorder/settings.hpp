// The options' values in the traced process. They come from the environment, which the program may
// change: read them in a source's `configure` hook and keep what you need.
#pragma once

#include "callbacks/trace/format/option_values.hpp"

namespace lifeline::trace {

// The option's text, or its fallback. A zero byte follows it unless it is empty.
std::string_view setting_text(const options::Option& option);

// As options::parse gives it; 0 if the option is absent and has no fallback. A bad value is
// reported, and counts as absent.
uint64_t setting(const options::Option& option);

// Sets an option for the programs that this process starts.
void pass_on_setting(const options::Option& option, std::string_view value);

}  // namespace lifeline::trace
