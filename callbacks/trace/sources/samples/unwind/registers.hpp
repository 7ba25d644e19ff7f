// The processor's registers, by their DWARF numbers.
#pragma once

#include <ucontext.h>

#include <array>
#include <cstdint>

namespace lifeline::unwind {

#if defined(__x86_64__)

inline constexpr uint8_t frame_pointer = 6, stack_pointer = 7, program_counter = 16;
inline constexpr uint64_t code_address_mask = ~uint64_t{0};

#elif defined(__aarch64__)

inline constexpr uint8_t frame_pointer = 29, stack_pointer = 31, program_counter = 32;
// A return address may be signed in its upper bits.
inline constexpr uint64_t code_address_mask = (uint64_t{1} << 48) - 1;

#endif

inline constexpr uint8_t register_count = program_counter + 1;
// The canonical frame address, which is the caller's stack pointer, counts as one more register.
inline constexpr uint8_t frame_address = register_count;

using Registers = std::array<uint64_t, register_count + 1>;

inline Registers registers_of(const ucontext_t& context) {
  Registers registers{};
#if defined(__x86_64__)
  constexpr uint8_t order[] = {REG_RAX, REG_RDX, REG_RCX, REG_RBX, REG_RSI, REG_RDI,
                               REG_RBP, REG_RSP, REG_R8,  REG_R9,  REG_R10, REG_R11,
                               REG_R12, REG_R13, REG_R14, REG_R15, REG_RIP};
  for (int i = 0; i < register_count; ++i) registers[i] = context.uc_mcontext.gregs[order[i]];
#else
  for (int i = 0; i < stack_pointer; ++i) registers[i] = context.uc_mcontext.regs[i];
  registers[stack_pointer] = context.uc_mcontext.sp;
  registers[program_counter] = context.uc_mcontext.pc;
#endif
  return registers;
}

}  // namespace lifeline::unwind
