#include "tools/monitor-trace/causal/named_locations.hpp"

#include <algorithm>
#include <filesystem>

#include "callbacks/trace/format/option_values.hpp"
#include "tools/monitor-trace/reader/symbols/demangle.hpp"
#include "tools/monitor-trace/support/words.hpp"

namespace lifeline::causal {
namespace {

// Cuts off a last pair of brackets and what they hold.
std::string_view without_last(std::string_view name, char open, char close) {
  if (!name.ends_with(close)) return name;
  int depth = 0;
  for (size_t i = name.size(); i-- > 1;) {
    depth += (name[i] == close) - (name[i] == open);
    if (depth == 0) return name.substr(0, i).ends_with("operator") ? name : name.substr(0, i);
  }
  return name;
}

bool ends_with_word(std::string_view text, std::string_view word,
                    std::initializer_list<std::string_view> separators) {
  if (!text.ends_with(word)) return false;
  text.remove_suffix(word.size());
  return text.empty() || std::any_of(separators.begin(), separators.end(),
                                     [&](std::string_view each) { return text.ends_with(each); });
}

}  // namespace

std::string plain_function_name(std::string_view name) {
  std::string body;  // An OpenMP region's is a function of its own.
  if (const size_t at = name.find("._omp_fn."); at != name.npos) {
    body = name.substr(at, name.find_first_of(".]", at + std::size("._omp_fn.") - 1) - at);
  }
  for (const char* suffix : {" [clone ", "._omp_fn.", ".cold", ".constprop.", ".isra.", ".part.",
                             ".lto_priv.", ".llvm."}) {
    name = name.substr(0, name.find(suffix));
  }
  constexpr size_t rust_hash_size = std::string_view("::h0123456789abcdef").size();
  if (const size_t at = name.rfind("::h");
      at != name.npos && name.size() - at == rust_hash_size &&
      name.find_first_not_of("0123456789abcdef", at + 3) == name.npos) {
    name = name.substr(0, at);
  }
  for (const std::string_view qualifier : {" &&", " &", " const"}) {
    if (name.ends_with(qualifier)) name.remove_suffix(qualifier.size());
  }
  return std::string(without_last(name, '(', ')')) + body;
}

NamedLocations::NamedLocations(std::string_view functions, std::string_view lines) {
  const auto add_function = [&](std::string_view name) {
    functions_.push_back(lower_case(plain_function_name(reader::demangle(name))));
  };
  const auto add_line = [&](std::string_view line) {
    std::string path = std::filesystem::path(lower_case(line)).lexically_normal();
    while (path.starts_with("../")) path.erase(0, 3);
    lines_.push_back(path);
  };
  options::for_each_item(functions, add_function, "\n");
  options::for_each_item(lines, add_line, "\n");
}

bool NamedLocations::has_function(std::string_view plain_name) const {
  const std::string full = lower_case(plain_name);
  const std::string_view whole = full;
  std::string_view bare = without_last(whole.substr(0, whole.find("._omp_fn.")), '<', '>');
  // Fortran adds an underscore, or the module's name.
  const std::string_view in_fortran = bare.substr(0, bare.size() - bare.ends_with('_'));
  return std::any_of(functions_.begin(), functions_.end(), [&](const std::string& wanted) {
    const auto matches = [&](std::string_view name) {
      return ends_with_word(name, wanted, {"::", " ", ".", "_mod_"});
    };
    return matches(whole) || matches(bare) || matches(in_fortran);
  });
}

bool NamedLocations::has_line(std::string_view path_and_number) const {
  std::string line = lower_case(path_and_number);
  while (line.starts_with("../")) line.erase(0, 3);
  // Debug information may have a relative path where the user gave a full one.
  return std::any_of(lines_.begin(), lines_.end(), [&](const std::string& wanted) {
    return ends_with_word(line, wanted, {"/"}) || ends_with_word(wanted, line, {"/"});
  });
}

}  // namespace lifeline::causal
