#pragma once

#include <cstdint>
#include <vector>

#include "callbacks/trace/format/file.hpp"
#include "tools/monitor-trace/reader/code.hpp"

namespace lifeline::reader {

// Which binary held an address of one process, and when: a library may be unloaded and another
// loaded in its place.
class ModuleMap {
 public:
  // In the order of the records.
  void load(uint64_t begin, uint64_t end, uint64_t bias, uint32_t binary);
  void unload(uint64_t begin, format::Ticks when);

  // Call once, after the last of those.
  void finish();

  // `when` is a RawRecord's time.
  Code locate(uint64_t address, format::Ticks when) const;

 private:
  struct Module {
    uint64_t begin, end, bias;
    uint32_t binary;
    format::Ticks unloaded = UINT64_MAX;
    uint64_t reach = 0;  // the highest end of this module and those sorted before it
  };

  std::vector<Module> modules_;
};

}  // namespace lifeline::reader
