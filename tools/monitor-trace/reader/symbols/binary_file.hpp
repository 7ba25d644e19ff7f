#pragma once

#include <elfutils/libdwfl.h>

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "tools/monitor-trace/reader/code.hpp"
#include "tools/monitor-trace/reader/symbols/debug_info.hpp"
#include "tools/monitor-trace/reader/symbols/range_index.hpp"

namespace lifeline::reader {

// The file behind a Binary. It gives no names at all unless it is the very file that ran.
class BinaryFile {
 public:
  explicit BinaryFile(const Binary& binary, bool with_debug_info = true);

  // Why there are no names; empty if the file is good.
  const std::string& problem() const { return problem_; }

  // Innermost first, and at least one.
  std::vector<Frame> frames(uint64_t offset);

  // The function that holds `offset`, at the line where it begins.
  Frame function(uint64_t offset);

  // `begin`, and in order each later offset below `end` at which `frames` may change.
  std::vector<uint64_t> boundaries(uint64_t begin, uint64_t end);

  bool has_debug_info() const { return debug_info_.has_value(); }

  // "table+64", or nothing.
  std::string variable(uint64_t offset);

 private:
  struct Symbol {
    const char* name;
    bool global;
  };

  std::string open(const Binary& binary);
  void index_symbols();

  std::string name_;
  std::unique_ptr<Dwfl, void (*)(Dwfl*)> session_{nullptr, dwfl_end};
  Dwfl_Module* module_ = nullptr;
  RangeIndex<Symbol> symbols_;
  std::vector<uint64_t> function_starts_;
  std::optional<DebugInfo> debug_info_;
  Dwarf_Addr debug_bias_ = 0;
  std::string problem_;
};

}  // namespace lifeline::reader
