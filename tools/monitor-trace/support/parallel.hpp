#pragma once

#include <cstddef>
#include <functional>

namespace lifeline {

// How many calls parallel_for makes at once: the cores that this process may use.
unsigned worker_count();

// Calls work(item, worker) for each item below `count`, in rising order of starts, on all cores.
// `worker` is below worker_count() and belongs to one thread. The first exception ends the loop
// and is thrown again here.
void parallel_for(size_t count, const std::function<void(size_t item, unsigned worker)>& work);

}  // namespace lifeline
