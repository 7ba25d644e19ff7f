#include "callbacks/trace/sources/samples/unwind/instructions.hpp"

#include "callbacks/trace/sources/samples/unwind/expression.hpp"

namespace lifeline::unwind {
namespace {

using Kind = Formula::Kind;

struct Row {
  Formula frame{Kind::unknown};
  std::array<Formula, register_count> saved;
};

Formula formula(Kind kind, uint64_t base, int64_t offset) {
  if (base > frame_address) return {Kind::unknown};
  return {.kind = kind, .base = static_cast<uint8_t>(base), .offset = static_cast<int32_t>(offset)};
}

class Interpreter {
 public:
  Interpreter(const FunctionEntry& function, uint64_t address)
      : conventions_(function.conventions), location_(function.begin), address_(address) {}

  const Row& row() const { return row_; }

  // The row that the first run leaves is the one that later instructions restore registers from.
  bool run(TableReader in) {
    initial_ = row_;
    while (in.more() && location_ <= address_) {
      if (!apply(in)) return false;
    }
    return !in.failed();
  }

 private:
  bool apply(TableReader& in) {
    const auto code = in.take<uint8_t>();
    const uint8_t operand = code & 0x3f;
    switch (code == operand ? code : code - operand) {
      case DW_CFA_advance_loc:
        return advance(operand);
      case DW_CFA_advance_loc1:
        return advance(in.take<uint8_t>());
      case DW_CFA_advance_loc2:
        return advance(in.take<uint16_t>());
      case DW_CFA_advance_loc4:
        return advance(in.take<uint32_t>());
      case DW_CFA_offset:
        return set(operand, formula(Kind::load, frame_address, scaled(in.take_unsigned())));
      case DW_CFA_restore:
        return restore(operand);
      case DW_CFA_remember_state:
        if (depth_ == remembered_.size()) return false;
        remembered_[depth_++] = row_;
        return true;
      case DW_CFA_restore_state:
        if (depth_ == 0) return false;
        row_ = remembered_[--depth_];
        return true;
      case DW_CFA_GNU_args_size:
        in.take_unsigned();
        return true;
      case DW_CFA_nop:
      case DW_CFA_GNU_window_save:  // On AArch64: the return address is now signed, or no longer.
        return true;
      default:
        return define_frame(code, in) || define_register(code, in.take_unsigned(), in);
    }
  }

  bool define_frame(uint8_t code, TableReader& in) {
    uint64_t base = row_.frame.base;
    int64_t offset = row_.frame.offset;
    switch (code) {
      case DW_CFA_def_cfa:
        base = in.take_unsigned();
        [[fallthrough]];
      case DW_CFA_def_cfa_offset:
        offset = static_cast<int64_t>(in.take_unsigned());
        break;
      case DW_CFA_def_cfa_sf:
        base = in.take_unsigned();
        [[fallthrough]];
      case DW_CFA_def_cfa_offset_sf:
        offset = scaled(in.take_signed());
        break;
      case DW_CFA_def_cfa_register:
        base = in.take_unsigned();
        break;
      case DW_CFA_def_cfa_expression:
        row_.frame = take_expression(in);
        return true;
      default:
        return false;
    }
    row_.frame = formula(Kind::sum, base, offset);
    return true;
  }

  bool define_register(uint8_t code, uint64_t number, TableReader& in) {
    switch (code) {
      case DW_CFA_offset_extended:
        return set(number, formula(Kind::load, frame_address, scaled(in.take_unsigned())));
      case DW_CFA_offset_extended_sf:
        return set(number, formula(Kind::load, frame_address, scaled(in.take_signed())));
      case DW_CFA_val_offset:
        return set(number, formula(Kind::sum, frame_address, scaled(in.take_unsigned())));
      case DW_CFA_val_offset_sf:
        return set(number, formula(Kind::sum, frame_address, scaled(in.take_signed())));
      case DW_CFA_register:
        return set(number, formula(Kind::sum, in.take_unsigned(), 0));
      case DW_CFA_restore_extended:
        return restore(number);
      case DW_CFA_undefined:
        return set(number, {Kind::unknown});
      case DW_CFA_same_value:
        return set(number, {Kind::unchanged});
      case DW_CFA_val_expression:
        return set(number, take_expression(in));
      case DW_CFA_expression: {
        Formula place = take_expression(in);
        place.kind = place.kind == Kind::sum ? Kind::load : Kind::unknown;
        return set(number, place);
      }
      default:
        return false;
    }
  }

  Formula take_expression(TableReader& in) const {
    return simplify(in.take_block(in.take_unsigned()), address_);
  }

  int64_t scaled(uint64_t units) const {
    return static_cast<int64_t>(units * conventions_.data_unit);
  }

  bool advance(uint64_t units) {
    location_ += units * conventions_.code_unit;
    return true;
  }

  // No frame is found through a vector register.
  bool set(uint64_t number, Formula value) {
    if (number < register_count) row_.saved[number] = value;
    return true;
  }

  bool restore(uint64_t number) {
    return number >= register_count || set(number, initial_.saved[number]);
  }

  const Conventions& conventions_;
  uint64_t location_;
  uint64_t address_;
  Row row_;
  Row initial_;
  std::array<Row, 4> remembered_;
  size_t depth_ = 0;
};

}  // namespace

bool derive_rule(const FunctionEntry& function, uint64_t address, FrameRule& rule) {
  Interpreter interpreter(function, address);
  const Row& row = interpreter.row();
  if (!interpreter.run(function.common_instructions) || !interpreter.run(function.instructions) ||
      row.frame.kind == Kind::unknown || function.conventions.return_register >= register_count) {
    return false;
  }
  rule.frame = row.frame;
  rule.return_register = static_cast<uint8_t>(function.conventions.return_register);
  rule.outermost = row.saved[rule.return_register].kind == Kind::unknown;
  rule.signal_frame = function.conventions.signal_frame;
  rule.count = 0;
  for (uint8_t number = 0; number < register_count; ++number) {
    Formula saved = row.saved[number];
    saved.target = number;
    if (saved.kind == Kind::sum || saved.kind == Kind::load) rule.saved[rule.count++] = saved;
  }
  return true;
}

}  // namespace lifeline::unwind
