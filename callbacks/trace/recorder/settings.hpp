// The options' values in the traced process. They come from the environment, which the program may
// change: read them in a source's `configure` hook and keep what you need.
#pragma once

#include "callbacks/trace/format/option_values.hpp"

namespace lifeline::trace {

// The variable's value, or null. Unlike getenv, this is not a name that programs redefine.
const char* environment_value(std::string_view name);

// The option's text, or its fallback. It ends in a zero byte unless it is empty.
std::string_view setting_text(const options::Option& option);

// As options::parse gives it; 0 if the option is absent and has no fallback. A bad value is
// reported, and counts as absent.
uint64_t setting(const options::Option& option);

}  // namespace lifeline::trace
