#pragma once

#include <dwarf.h>

#include "callbacks/trace/sources/samples/unwind/memory.hpp"

namespace lifeline::unwind {

// Takes the values of an unwind table one after another. After a failure it gives zeros.
class TableReader {
 public:
  TableReader(Memory& memory, uint64_t begin, uint64_t end = UINT64_MAX)
      : memory_(&memory), next_(begin), end_(end) {}

  uint64_t position() const { return next_; }
  bool failed() const { return failed_; }
  bool more() const { return !failed_ && next_ < end_; }

  template <class Value>
  Value take() {
    Value value{};
    failed_ = !more() || !memory_->read(next_, value);
    next_ += sizeof value;
    return value;
  }

  uint64_t take_unsigned() { return take_leb128(false); }
  int64_t take_signed() { return static_cast<int64_t>(take_leb128(true)); }

  uint64_t take_pointer(uint8_t encoding) {
    const uint64_t base = (encoding & 0x70) == DW_EH_PE_pcrel ? next_ : 0;
    switch (encoding & 0x0f) {
      case DW_EH_PE_udata4:
        return base + take<uint32_t>();
      case DW_EH_PE_sdata4:
        return base + take<int32_t>();
      case DW_EH_PE_absptr:
      case DW_EH_PE_udata8:
      case DW_EH_PE_sdata8:
        return base + take<uint64_t>();
      default:
        failed_ = true;
        return 0;
    }
  }

  // Steps over that many bytes, and gives a reader for them.
  TableReader take_block(uint64_t size) {
    TableReader block = *this;
    next_ += size;
    block.end_ = next_;
    failed_ = failed_ || next_ < block.next_ || next_ > end_;
    block.failed_ = failed_;
    return block;
  }

 private:
  uint64_t take_leb128(bool is_signed) {
    uint64_t value = 0;
    for (unsigned shift = 0; shift < 64; shift += 7) {
      const auto byte = take<uint8_t>();
      value |= static_cast<uint64_t>(byte & 0x7f) << shift;
      if (byte >= 0x80) continue;
      if (is_signed && byte >= 0x40) value |= ~uint64_t{0x7f} << shift;
      break;
    }
    return value;
  }

  Memory* memory_;
  uint64_t next_;
  uint64_t end_;
  bool failed_ = false;
};

}  // namespace lifeline::unwind
