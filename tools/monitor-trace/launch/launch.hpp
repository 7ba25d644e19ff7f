// Starts a program under the tracer.
#pragma once

#include <map>
#include <string>

#include "callbacks/trace/format/options.hpp"

namespace lifeline::launch {

struct Request {
  // What the command line gave, and any internal option. The environment supplies the rest.
  std::map<const options::Option*, std::string> values;
  char** command = nullptr;  // Ends in a null pointer.
  bool report = false;
};

// Throws a Failure if anything can be seen to be wrong beforehand. Otherwise this process becomes
// the program; or, for a report, it waits for the program and then ends in the same way.
[[noreturn]] void launch(const Request& request);

}  // namespace lifeline::launch
