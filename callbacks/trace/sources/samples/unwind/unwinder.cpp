#include "callbacks/trace/sources/samples/unwind/unwinder.hpp"

#include <monitor.h>

#include "callbacks/trace/sources/samples/unwind/instructions.hpp"

namespace lifeline::unwind {
namespace {

using Kind = Formula::Kind;

// Generated code, and Go's, has no unwind table but often keeps a chain of frame pointers.
constexpr FrameRule chained_frame{
    .frame = {.kind = Kind::sum, .base = frame_pointer, .offset = 16},
    .return_register = program_counter,
    .count = 2,
    .saved = {
        {{.kind = Kind::load, .base = frame_address, .target = frame_pointer, .offset = -16},
         {.kind = Kind::load, .base = frame_address, .target = program_counter, .offset = -8}}}};

// The register may hold anything, so it has to point a little way up this very stack.
bool has_frame_pointer(const Registers& registers) {
  constexpr uint64_t largest_frame = 1 << 20;
  const uint64_t top = registers[stack_pointer];
  const auto bottom = reinterpret_cast<uint64_t>(monitor_stack_bottom());
  return registers[frame_pointer] % sizeof(uint64_t) == 0 &&
         registers[frame_pointer] - top < std::min(largest_frame, bottom - top);
}

bool evaluate(Formula formula, const Registers& registers, Memory& stack, uint64_t& value) {
  value = registers[formula.base] + formula.offset;
  if (formula.kind == Kind::load && !stack.read(value, value)) return false;
  value += formula.addend;
  return true;
}

bool step_to_caller(const FrameRule& rule, Memory& stack, Registers& registers) {
  const uint64_t old_top = registers[stack_pointer];
  const uint64_t old_address = registers[program_counter];
  if (!evaluate(rule.frame, registers, stack, registers[frame_address])) return false;
  uint64_t values[register_count];
  for (unsigned i = 0; i < rule.count; ++i) {
    if (!evaluate(rule.saved[i], registers, stack, values[i])) return false;
  }
  registers[stack_pointer] = registers[frame_address];
  for (unsigned i = 0; i < rule.count; ++i) registers[rule.saved[i].target] = values[i];
  registers[program_counter] = registers[rule.return_register] & code_address_mask;
  return registers[program_counter] != 0 &&
         (registers[program_counter] != old_address || registers[stack_pointer] != old_top);
}

}  // namespace

bool Unwinder::find_rule(uint64_t address, FrameRule& rule) {
  const uint32_t tag = generation() + 1;  // An empty entry has 0.
  if (cache_.find(address, tag, rule)) return true;
  Memory tables;
  const std::optional<FunctionEntry> function = find_function(tables, address);
  if (!function || !derive_rule(*function, address, rule)) return false;
  cache_.store(address, tag, rule);
  return true;
}

trace::CallStack Unwinder::walk(const ucontext_t& context, std::span<uint64_t> room) {
  Registers registers = registers_of(context);
  Memory stack;
  FrameRule rule;
  size_t depth = 0;
  for (uint64_t address = registers[program_counter]; depth < room.size();) {
    const bool at_start = monitor_in_start_func_wide(reinterpret_cast<void*>(address)) != 0;
    if (!at_start || depth == 0) room[depth++] = address;
    if (at_start) return {room.first(depth), false};
    if (!find_rule(address, rule)) {
      if (!has_frame_pointer(registers)) break;
      rule = chained_frame;
    }
    if (rule.outermost) return {room.first(depth), false};
    if (!step_to_caller(rule, stack, registers)) break;
    address = registers[program_counter] - (rule.signal_frame ? 0 : 1);
  }
  return {room.first(depth), true};
}

}  // namespace lifeline::unwind
