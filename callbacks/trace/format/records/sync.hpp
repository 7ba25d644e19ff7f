// Kinds 56 to 71: pthread and OpenMP. Both are told in regions, which nest on each thread, so the
// kind of the innermost one says what the thread is doing:
//
//   lock_wait, other_wait   blocked in the call that the region is named after
//   lock_operation          a call that did not block; see LockOperation
//   openmp_parallel         in the runtime, starting or ending a team
//   openmp_work             running the program's code: a share, loop, task or critical section
//   openmp_wait             at a barrier or another wait of a team; tasks may run inside it
//   openmp_idle             a worker between two parallel regions
#pragma once

#include "callbacks/trace/format/record.hpp"

namespace lifeline::format {

// Follows the entry of each lock_wait and other_wait. `site` is a return address.
LIFELINE_RECORD(SyncObject, sync_object, 56, fact, (Address, object), (Address, site));

// Stands for an Enter, a SyncObject and a Leave at one instant, in under half their size. The site
// is the address in the region's definition.
LIFELINE_RECORD(LockOperation, lock_operation, 57, event, (Number, region), (Address, object));

}  // namespace lifeline::format
