#pragma once

#include <elfutils/libdw.h>

#include <cstdint>
#include <unordered_map>
#include <vector>

#include "tools/monitor-trace/reader/code.hpp"
#include "tools/monitor-trace/reader/symbols/range_index.hpp"

namespace lifeline::reader {

// Source lines and inlined calls from one binary's DWARF.
class DebugInfo {
 public:
  explicit DebugInfo(Dwarf* dwarf);

  // Innermost first; empty where there is no debug information.
  std::vector<Frame> frames(uint64_t address);

  // At least each address in [begin, end) at which the source line changes, in any order.
  std::vector<uint64_t> line_starts(uint64_t begin, uint64_t end);

 private:
  // `add` lists the parent's parts, the first time. An interpreter's loop has thousands.
  using Add = void (*)(Dwarf_Die& parent, RangeIndex<Dwarf_Die>& index);
  RangeIndex<Dwarf_Die>::Range* find_inside(Dwarf_Die& parent, uint64_t address, Add add);

  RangeIndex<Dwarf_Die> units_;
  std::unordered_map<const void*, RangeIndex<Dwarf_Die>> insides_;
};

}  // namespace lifeline::reader
