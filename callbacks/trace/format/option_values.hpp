// Reads the values of options, alike in `monitor-trace` and in the traced process. Letter case,
// spaces and blank items make no difference. Nothing here allocates or throws.
#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>

#include "callbacks/trace/format/options.hpp"

namespace lifeline::options {

constexpr std::string_view trimmed(std::string_view text) {
  while (!text.empty() && (text.front() == ' ' || text.front() == '\t')) text.remove_prefix(1);
  while (!text.empty() && (text.back() == ' ' || text.back() == '\t')) text.remove_suffix(1);
  return text;
}

// Takes '-' and '_' for the same, too.
constexpr bool same_word(std::string_view a, std::string_view b) {
  return std::equal(a.begin(), a.end(), b.begin(), b.end(),
                    [](char x, char y) { return variable_letter(x) == variable_letter(y); });
}

template <class Function>
constexpr void for_each_item(std::string_view text, Function&& function,
                             std::string_view separators = ",; \n") {
  while (!text.empty()) {
    const size_t length = std::min(text.find_first_of(separators), text.size());
    const std::string_view item = trimmed({text.data(), length});
    if (!item.empty()) function(item);
    text.remove_prefix(std::min(length + 1, text.size()));
  }
}

constexpr std::optional<unsigned> index_of(std::string_view word, std::string_view list) {
  std::optional<unsigned> found;
  unsigned index = 0;
  for_each_item(list, [&](std::string_view item) {
    if (same_word(item, word)) found = index;
    ++index;
  });
  return found;
}

namespace detail {

struct Unit {
  std::string_view spellings;
  double factor;
};

// The first unit also serves a bare number.
inline constexpr Unit counts[] = {{"hz", 1}, {"k,khz", 1e3}};
inline constexpr Unit times[] = {{"s,sec", 1e9}, {"ms", 1e6},     {"us,µs", 1e3},
                                 {"ns", 1},      {"m,min", 60e9}, {"h", 3600e9}};
inline constexpr Unit sizes[] = {{"b", 1},
                                 {"k,kb,kib", 0x1p10},
                                 {"m,mb,mib", 0x1p20},
                                 {"g,gb,gib", 0x1p30},
                                 {"t,tb,tib", 0x1p40}};

template <size_t count>
constexpr std::optional<uint64_t> quantity(std::string_view text, const Unit (&units)[count]) {
  long double digits = 0;
  double divisor = 1;
  bool has_digit = false;
  for (bool fraction = false; !text.empty(); text.remove_prefix(1)) {
    if (text.front() == '.' && !fraction) {
      fraction = true;
      continue;
    }
    if (text.front() < '0' || text.front() > '9') break;
    has_digit = true;
    digits = digits * 10 + (text.front() - '0');
    if (fraction) divisor *= 10;
  }
  text = trimmed(text);
  for (const Unit& unit : units) {
    if (!has_digit || !(text.empty() || index_of(text, unit.spellings))) continue;
    const long double value = digits * unit.factor / divisor;
    if (value < 0x1p62) return static_cast<uint64_t>(value);
  }
  return std::nullopt;
}

constexpr std::optional<uint64_t> chosen(const Option& option, std::string_view text) {
  uint64_t bits = 0;
  bool known = true;
  for_each_item(text, [&](std::string_view item) {
    const std::optional<unsigned> index = index_of(item, option.choices);
    known = known && index;
    bits |= uint64_t{1} << index.value_or(0);
  });
  return known && bits != 0 ? std::optional(bits) : std::nullopt;
}

}  // namespace detail

// A flag gives 0 or 1, a choice its index, `choices` a bit for each index, and any kind of text 0.
// Gives nothing if `text` is not a value of the option.
constexpr std::optional<uint64_t> parse(const Option& option, std::string_view text) {
  text = trimmed(text);
  switch (option.type) {
    case Type::flag:
      if (index_of(text, "0,no,off,false")) return 0;
      if (index_of(text, "1,yes,on,true")) return 1;
      return std::nullopt;
    case Type::number:
      return detail::quantity(text, detail::counts);
    case Type::duration:
      return detail::quantity(text, detail::times);
    case Type::size:
      return detail::quantity(text, detail::sizes);
    case Type::choice:
      return index_of(text, option.choices);
    case Type::choices:
      return detail::chosen(option, text);
    default:
      return 0;
  }
}

}  // namespace lifeline::options
