// How to get from the registers at one instruction to those of its caller.
#pragma once

#include "callbacks/trace/sources/samples/unwind/registers.hpp"

namespace lifeline::unwind {

struct Formula {
  enum class Kind : uint8_t {
    unchanged,
    unknown,
    sum,   // base + offset
    load,  // the word at base + offset, plus addend
  };

  Kind kind = Kind::unchanged;
  uint8_t base = 0;
  int8_t addend = 0;
  uint8_t target = 0;  // The register that gets the result.
  int32_t offset = 0;
};

struct FrameRule {
  Formula frame;  // Gives the frame address, which the others may use as their base.
  uint8_t return_register = 0;
  bool outermost = false;
  bool signal_frame = false;  // The caller was interrupted, rather than making a call.
  uint8_t count = 0;
  std::array<Formula, register_count> saved;
};

}  // namespace lifeline::unwind
