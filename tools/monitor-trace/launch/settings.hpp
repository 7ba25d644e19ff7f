// Hands the options to the traced process, through the environment.
#pragma once

#include "tools/monitor-trace/launch/launch.hpp"

namespace lifeline::launch {

// MONITOR_TRACE_<NAME>.
std::string variable_of(const options::Option& option);

// The option's value in the environment, or its fallback.
std::string setting(const options::Option& option);

void export_setting(const options::Option& option, const std::string& value);

// Exports the request's values. Throws a Failure if any, or any that we inherited, is bad.
void export_settings(const Request& request);

}  // namespace lifeline::launch
