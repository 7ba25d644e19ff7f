#pragma once

#include "callbacks/trace/format/option_values.hpp"
#include "callbacks/trace/format/records/counters.hpp"

namespace lifeline::format {

// The `counters` option, sorted into built-in counters and PAPI's, each once.
struct CounterChoice {
  constexpr CounterChoice() = default;
  explicit CounterChoice(Text list) {
    options::for_each_item(list, [this](Text name) { add(name); });
  }

  bool has_built_in(unsigned index) const { return (built_in >> index & 1) != 0; }

  // PAPI wants the names of its presets in capitals, and takes native ones in any case.
  static constexpr char papi_letter(Text name, char c) {
    const bool preset = name.size() > 5 && options::same_word({name.data(), 5}, "PAPI_");
    return preset ? options::variable_letter(c) : c;
  }

  unsigned built_in = 0;
  Text papi[max_papi_counters];
  size_t papi_count = 0;
  bool too_many = false;

 private:
  void add(Text name) {
    const auto same = [&](Text other) { return options::same_word(name, other); };
    if (const auto index = options::index_of(name, built_in_counters)) {
      built_in |= 1U << *index;
    } else if (std::none_of(papi, papi + papi_count, same)) {
      too_many = papi_count == max_papi_counters;
      if (!too_many) papi[papi_count++] = name;
    }
  }
};

}  // namespace lifeline::format
