// Kinds 56 to 71: pthread and OpenMP.
#pragma once

#include "callbacks/trace/format/record.hpp"

namespace lifeline::format {

// The lock or other object of a wait or operation. `site` is a return address.
LIFELINE_RECORD(SyncObject, sync_object, 56, fact, (Address, object), (Address, site));

}  // namespace lifeline::format
