#pragma once

#include <map>
#include <string>
#include <vector>

#include "tools/monitor-trace/export/output/byte_buffer.hpp"
#include "tools/monitor-trace/export/paraver/codes.hpp"
#include "tools/monitor-trace/reader/run.hpp"

namespace lifeline::exports::paraver {

// The numbers that stand for names in a .prv file, and the .pcf file that explains them.
class Legend {
 public:
  explicit Legend(const reader::Run& run);

  const RegionCode& region(reader::RegionIndex index) const { return regions_[index]; }
  uint32_t counter(uint32_t index) const { return counters_[index]; }

  // These add to the legend: the value that stands for a name, and the type of a label's values.
  uint32_t name_value(Type type, const std::string& name);
  uint32_t value_type(reader::RegionIndex label);

  void write(ByteBuffer& out) const;

 private:
  const reader::Run& run_;
  std::vector<RegionCode> regions_;
  std::vector<uint32_t> counters_;
  std::map<Type, std::map<std::string, uint32_t>> names_;
  std::map<uint32_t, std::string> own_types_;
};

}  // namespace lifeline::exports::paraver
