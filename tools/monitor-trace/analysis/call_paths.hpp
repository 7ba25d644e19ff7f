// Where the CPU time went, from the samples of `record --sample`.
#pragma once

#include <cstdint>
#include <string>
#include <utility>
#include <vector>

namespace lifeline::reader {
struct Run;
struct Selection;
}  // namespace lifeline::reader

namespace lifeline::analysis {

// A function as one call path reaches it. Weights are nanoseconds of CPU time.
struct CallNode {
  std::string function;  // Any bytes. A name in square brackets is a remark, such as "[thread]".
  std::string place;     // "solver.c:42": the function's costliest line on this path, or nothing
  bool inlined = false;
  int64_t total_ns = 0;
  int64_t self_ns = 0;
  std::vector<uint32_t> children;  // into the tree, costliest first
};

// Node 0 is a nameless root, and a child comes after its parent. Paths can be thousands deep.
using CallTree = std::vector<CallNode>;

struct SampledFunction {
  std::string function;
  int64_t total_ns = 0;  // Recursion counts once.
  int64_t self_ns = 0;
};

struct SampledLine {
  std::string function;
  std::string file;
  int line = 0;
  int64_t self_ns = 0;
};

// All selected threads and processes together. A thread's paths hang under the call that created
// it.
struct CallPaths {
  uint64_t period_ns = 0;   // 0 if no process was sampled
  bool timer_only = false;  // Some process had no perf events.
  uint64_t samples = 0;
  uint64_t cut_samples = 0;  // Their stacks reach neither main nor a start routine.
  CallTree top_down = CallTree(1);
  std::vector<SampledFunction> functions;  // by self time
  std::vector<SampledLine> lines;          // by self time

  int64_t cpu_ns() const { return top_down.front().total_ns; }
};

// Walks the run, unless no process was sampled; cpu_ns() is then 0.
CallPaths find_call_paths(const reader::Run& run, const reader::Selection& selection);

// Calls enter(node) and leave(node) for each node but the root, depth first.
template <class Enter, class Leave>
void traverse(const CallTree& tree, Enter enter, Leave leave) {
  std::vector<std::pair<const CallNode*, size_t>> path{{&tree.front(), 0}};
  while (!path.empty()) {
    auto& [node, next] = path.back();
    if (next < node->children.size()) {
      const CallNode& child = tree[node->children[next++]];
      enter(child);
      path.emplace_back(&child, 0);
    } else {
      if (path.size() > 1) leave(*node);
      path.pop_back();
    }
  }
}

// The bottom-up tree: the root's children are the functions with self time, and a node's children
// are its callers. Paths with less than `least_ns` are left out.
CallTree invert(const CallTree& top_down, int64_t least_ns);

}  // namespace lifeline::analysis
