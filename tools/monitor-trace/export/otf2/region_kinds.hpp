// What OTF2 calls each kind of region.
#pragma once

#include <otf2/otf2.h>

#include <optional>

#include "tools/monitor-trace/reader/region.hpp"

namespace lifeline::exports::otf2 {

struct RegionClass {
  OTF2_Paradigm paradigm;
  OTF2_RegionRole role;
  std::optional<OTF2_CollectiveOp> operation = {};  // of a blocking MPI collective that OTF2 knows
};

RegionClass classify(const reader::Region& region);

}  // namespace lifeline::exports::otf2
