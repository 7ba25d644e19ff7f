// The executable or library that holds an address, as the loader sees it right now.
#pragma once

#include <span>

#include "libmonitor/sys/loaded_objects.hpp"

namespace lifeline::trace::openmp {

class LoadedCode {
 public:
  // Of size 0 if there is none.
  explicit LoadedCode(const void* address) {
    sys::for_each_object([&](const dl_phdr_info& object) {
      if (sys::contains(object, address)) object_ = object;
      return object_.dlpi_phnum != 0;
    });
    // Loadable segments come in the order of their addresses.
    for (const ElfW(Phdr) & segment : std::span(object_.dlpi_phdr, object_.dlpi_phnum)) {
      if (segment.p_type != PT_LOAD) continue;
      if (end_ == 0) begin_ = object_.dlpi_addr + segment.p_vaddr;
      end_ = object_.dlpi_addr + segment.p_vaddr + segment.p_memsz;
    }
  }

  const dl_phdr_info& object() const { return object_; }
  uintptr_t begin() const { return begin_; }
  size_t size() const { return end_ - begin_; }
  bool holds(const void* address) const {
    return reinterpret_cast<uintptr_t>(address) - begin_ < size();
  }

 private:
  dl_phdr_info object_{};
  uintptr_t begin_ = 0;
  uintptr_t end_ = 0;
};

}  // namespace lifeline::trace::openmp
