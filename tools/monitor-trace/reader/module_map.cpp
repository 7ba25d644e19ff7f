#include "tools/monitor-trace/reader/module_map.hpp"

#include <algorithm>
#include <tuple>

namespace lifeline::reader {

void ModuleMap::load(uint64_t begin, uint64_t end, uint64_t bias, uint32_t binary) {
  modules_.push_back({begin, end, bias, binary});
}

void ModuleMap::unload(uint64_t begin, format::Ticks when) {
  const auto module = std::find_if(modules_.rbegin(), modules_.rend(),
                                   [&](const Module& m) { return m.begin == begin; });
  if (module != modules_.rend()) module->unloaded = std::min(module->unloaded, when);
}

void ModuleMap::finish() {
  std::stable_sort(modules_.begin(), modules_.end(), [](const Module& a, const Module& b) {
    return std::tie(a.begin, a.unloaded) < std::tie(b.begin, b.unloaded);
  });
  uint64_t reach = 0;
  for (Module& module : modules_) module.reach = reach = std::max(reach, module.end);
  modules_.shrink_to_fit();
}

// Of the modules that ever held the address, the first to be unloaded after `when`.
Code ModuleMap::locate(uint64_t address, format::Ticks when) const {
  const Module* best = nullptr;
  auto end = std::partition_point(modules_.begin(), modules_.end(),
                                  [&](const Module& m) { return m.begin <= address; });
  while (end != modules_.begin() && end[-1].reach > address) {
    const uint64_t begin = end[-1].begin;
    const auto first = std::partition_point(modules_.begin(), end,
                                            [&](const Module& m) { return m.begin < begin; });
    auto module =
        std::partition_point(first, end, [&](const Module& m) { return m.unloaded < when; });
    if (module != end && address < module->end &&
        (best == nullptr || module->unloaded < best->unloaded)) {
      best = &*module;
    }
    end = first;
  }
  return best != nullptr ? Code{best->binary, address - best->bias}
                         : Code{Code::no_binary, address};
}

}  // namespace lifeline::reader
