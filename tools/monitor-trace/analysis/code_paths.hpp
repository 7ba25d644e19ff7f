#pragma once

#include <cstdint>
#include <unordered_map>
#include <vector>

#include "tools/monitor-trace/reader/code.hpp"

namespace lifeline::analysis {

// Frames that are no code. A Code holds one in place of its binary, with a number as its offset.
enum class Remark : uint32_t {
  program = reader::Code::no_binary - 5,  // The number is the index of a process that runs it.
  thread,
  unknown_callers,
  not_sampled,
  group,  // The number is that of a group of threads.
};

inline reader::Code remark(Remark kind, uint64_t number = 0) {
  return {static_cast<uint32_t>(kind), number};
}

// Call paths as a tree of places in binaries, before any name is looked up.
class CodePaths {
 public:
  using Id = uint32_t;
  static constexpr Id root = 0;

  struct Path {
    Id parent;  // lower than its own id
    reader::Code code;
    double self_ns = 0;
  };

  Id extend(Id parent, reader::Code code) {
    const auto [entry, is_new] = ids_.try_emplace({parent, code}, paths_.size());
    if (is_new) paths_.push_back({parent, code});
    return entry->second;
  }

  Id size() const { return paths_.size(); }
  Path& operator[](Id id) { return paths_[id]; }
  const Path& operator[](Id id) const { return paths_[id]; }

 private:
  using Key = std::pair<Id, reader::Code>;
  struct Hash {
    size_t operator()(const Key& key) const {
      return std::hash<reader::Code>()(key.second) * 31 + key.first;
    }
  };

  std::vector<Path> paths_{{root, {}}};
  std::unordered_map<Key, Id, Hash> ids_;
};

}  // namespace lifeline::analysis
