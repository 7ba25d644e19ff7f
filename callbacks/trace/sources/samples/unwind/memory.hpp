#pragma once

#include <cerrno>
#include <cstdint>
#include <cstring>
#include <iterator>

#include "libmonitor/sys/signal_mask.hpp"

namespace lifeline::unwind {

// Reads at addresses that may be wild: unwind tables can be wrong, and a sample can land while a
// stack is being rewritten. The kernel is asked once about each page, so keep an object briefly.
class Memory {
 public:
  template <class Value>
  bool read(uint64_t address, Value& value) {
    if (!readable(address) || !readable(address + sizeof value - 1)) return false;
    std::memcpy(&value, reinterpret_cast<const void*>(address), sizeof value);
    return true;
  }

 private:
  static constexpr uint64_t smallest_page = 4096;

  bool readable(uint64_t address) {
    const uint64_t page = address / smallest_page;
    uint64_t& known = known_[page % std::size(known_)];
    if (page == 0) return false;
    if (known == page) return true;
    // The kernel copies the mask in before it rejects the unknown way of applying it.
    if (sys::call(SYS_rt_sigprocmask, -1, page * smallest_page, nullptr, sizeof(sys::SignalBits)) !=
        -EINVAL) {
      return false;
    }
    known = page;
    return true;
  }

  uint64_t known_[8] = {};
};

}  // namespace lifeline::unwind
