#include "callbacks/trace/sources/samples/unwind/expression.hpp"

namespace lifeline::unwind {
namespace {

using Kind = Formula::Kind;

// The expression's stack: one formula at the bottom, and constants above it.
class Simplifier {
 public:
  explicit Simplifier(uint64_t address) : address_(address) {}

  Formula result() const { return depth_ == 0 ? formula_ : Formula{Kind::unknown}; }

  bool apply(TableReader& in) {
    const auto operation = in.take<uint8_t>();
    if (operation >= DW_OP_lit0 && operation <= DW_OP_lit31) return push(operation - DW_OP_lit0);
    if (operation >= DW_OP_breg0 && operation <= DW_OP_breg31) {
      return start_from(operation - DW_OP_breg0, in.take_signed());
    }
    if (operation == DW_OP_plus_uconst) return add(in.take_unsigned());
    if (operation == DW_OP_plus) return depth_ > 0 && add(constants_[--depth_]);
    if (operation != DW_OP_deref) return fold(operation);
    if (depth_ != 0 || formula_.kind != Kind::sum) return false;
    formula_.kind = Kind::load;
    return true;
  }

 private:
  bool push(uint64_t constant) {
    if (depth_ == constants_.size()) return false;
    constants_[depth_++] = constant;
    return true;
  }

  bool start_from(uint8_t base, int64_t offset) {
    if (base == program_counter) return push(address_ + offset);
    if (base >= register_count || formula_.kind != Kind::unknown) return false;
    formula_ = {.kind = Kind::sum, .base = base, .offset = static_cast<int32_t>(offset)};
    return true;
  }

  bool add(uint64_t constant) {
    if (depth_ > 0) {
      constants_[depth_ - 1] += constant;
    } else if (formula_.kind == Kind::sum) {
      formula_.offset = static_cast<int32_t>(formula_.offset + constant);
    } else if (constant <= INT8_MAX && formula_.addend == 0) {
      formula_.addend = static_cast<int8_t>(constant);
    } else {
      return false;
    }
    return true;
  }

  bool fold(uint8_t operation) {
    if (depth_ < 2) return false;
    const uint64_t right = constants_[--depth_];
    const uint64_t left = constants_[--depth_];
    if (operation == DW_OP_and) return push(left & right);
    if (operation == DW_OP_ge) return push(left >= right ? 1 : 0);
    return operation == DW_OP_shl && right < 64 && push(left << right);
  }

  uint64_t address_;
  Formula formula_{Kind::unknown};
  std::array<uint64_t, 4> constants_{};
  size_t depth_ = 0;
};

}  // namespace

Formula simplify(TableReader expression, uint64_t address) {
  Simplifier simplifier(address);
  while (expression.more()) {
    if (!simplifier.apply(expression)) return {Kind::unknown};
  }
  return simplifier.result();
}

}  // namespace lifeline::unwind
