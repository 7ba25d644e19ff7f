// Finds a function's entry in .eh_frame without a lock, an allocation or an unchecked read.
#pragma once

#include <optional>

#include "callbacks/trace/sources/samples/unwind/table_reader.hpp"

namespace lifeline::unwind {

// What the entries of one CIE share.
struct Conventions {
  uint64_t code_unit = 0;
  int64_t data_unit = 0;
  uint64_t return_register = 0;
  uint8_t pointer_encoding = DW_EH_PE_absptr;
  bool has_extra_data = false;
  bool signal_frame = false;
};

struct FunctionEntry {
  uint64_t begin;
  Conventions conventions;
  TableReader common_instructions;
  TableReader instructions;
};

std::optional<FunctionEntry> find_function(Memory& memory, uint64_t address);

}  // namespace lifeline::unwind
