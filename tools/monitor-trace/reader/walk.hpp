#pragma once

#include <algorithm>
#include <string>
#include <utility>
#include <vector>

#include "tools/monitor-trace/reader/walker.hpp"
#include "tools/monitor-trace/support/parallel.hpp"
#include "tools/monitor-trace/support/progress.hpp"

namespace lifeline::reader {

// A stream to walk: a row of threads that never overlap.
struct Lane {
  const Run& run;
  const Selection& selection;
  const Process& process;
  const Stream& stream;
  Progress& progress;

  template <class ThreadVisitor>
  void walk(ThreadVisitor& visitor) const {
    Walker walker(run, process, stream, selection, visitor);
    const size_t stride = 16;
    uint64_t shown = 0;
    for (size_t block = stride; block < stream.blocks.size(); block += stride) {
      walker.advance(process.clock.at(stream.blocks[block].start));
      const uint64_t read = walker.words_read();
      progress.advance(read - std::exchange(shown, read));
    }
    walker.advance();
    progress.advance(walker.words_read() - shown);
  }
};

// Calls work(const Lane&, unsigned worker) for each stream of the selected processes, on all cores
// (see parallel_for), longest first, and shows the progress of the walks under `label`.
template <class Work>
void for_each_lane(const Run& run, const Selection& selection, const std::string& label,
                   Work work) {
  struct Item {
    const Process* process;
    const Stream* stream;
    uint64_t words;
  };
  std::vector<Item> items;
  uint64_t total = 0;
  for (const Process& process : run.processes) {
    if (!selection.has(process)) continue;
    for (const Stream& stream : process.blocks.threads) {
      total += items.emplace_back(Item{&process, &stream, stream.words()}).words;
    }
  }
  std::stable_sort(items.begin(), items.end(),
                   [](const Item& a, const Item& b) { return a.words > b.words; });
  Progress progress(label, total);
  parallel_for(items.size(), [&](size_t i, unsigned worker) {
    work(Lane{run, selection, *items[i].process, *items[i].stream, progress}, worker);
  });
}

}  // namespace lifeline::reader
