// The functions and lines that the user named with --function and --line.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace lifeline::causal {

// A function's name without its parameters, or the suffix of a copy that the compiler made.
std::string plain_function_name(std::string_view name);

class NamedLocations {
 public:
  // Each holds one name to a line.
  NamedLocations(std::string_view functions, std::string_view lines);

  bool empty() const { return functions_.empty() && lines_.empty(); }
  bool has_lines() const { return !lines_.empty(); }

  // The user may leave out scopes, template arguments and folders, and use any letter case.
  bool has_function(std::string_view plain_name) const;
  bool has_line(std::string_view path_and_number) const;

 private:
  std::vector<std::string> functions_, lines_;
};

}  // namespace lifeline::causal
