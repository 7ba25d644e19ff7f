#include "tools/monitor-trace/reader/symbols/debug_info.hpp"

#include <dwarf.h>

#include <unordered_set>

#include "tools/monitor-trace/reader/symbols/demangle.hpp"

namespace lifeline::reader {
namespace {

void add_ranges(Dwarf_Die& die, RangeIndex<Dwarf_Die>& index) {
  Dwarf_Addr base = 0, begin = 0, end = 0;
  for (ptrdiff_t at = 0; (at = dwarf_ranges(&die, at, &base, &begin, &end)) > 0;) {
    // The linker moves the code that it dropped to address zero.
    if (begin != 0 && begin < end) index.add(begin, end, die);
  }
}

// Lambdas and OpenMP's outlined bodies are described inside the function that they came from.
void add_functions(Dwarf_Die& parent, RangeIndex<Dwarf_Die>& index) {
  Dwarf_Die die;
  for (int end = dwarf_child(&parent, &die); end == 0; end = dwarf_siblingof(&die, &die)) {
    const int tag = dwarf_tag(&die);
    if (tag == DW_TAG_subprogram) add_ranges(die, index);
    if (tag != DW_TAG_inlined_subroutine) add_functions(die, index);
  }
}

void add_children(Dwarf_Die& scope, RangeIndex<Dwarf_Die>& index) {
  Dwarf_Die die;
  for (int end = dwarf_child(&scope, &die); end == 0; end = dwarf_siblingof(&die, &die)) {
    add_ranges(die, index);
  }
}

void set_name(Frame& frame, Dwarf_Die& function) {
  for (const unsigned name : {DW_AT_linkage_name, DW_AT_MIPS_linkage_name, DW_AT_name}) {
    Dwarf_Attribute attribute;
    if (const char* text = dwarf_formstring(dwarf_attr_integrate(&function, name, &attribute))) {
      frame.function = demangle(text);
      frame.named = true;
      return;
    }
  }
}

Dwarf_Word number(Dwarf_Die& die, unsigned name) {
  Dwarf_Attribute attribute;
  Dwarf_Word value = 0;
  dwarf_formudata(dwarf_attr(&die, name, &attribute), &value);
  return value;
}

Frame place(const char* file, int line) {
  Frame frame;
  if (file != nullptr && line > 0) {
    frame.file = file;
    frame.line = line;
  }
  return frame;
}

Frame place_of_call(Dwarf_Die& unit, Dwarf_Die& inlined) {
  Dwarf_Files* files = nullptr;
  if (dwarf_getsrcfiles(&unit, &files, nullptr) != 0) return {};
  return place(dwarf_filesrc(files, number(inlined, DW_AT_call_file), nullptr, nullptr),
               static_cast<int>(number(inlined, DW_AT_call_line)));
}

// A function with no prologue shares its first address with its first statements, and libdw would
// give the last of those rows.
Dwarf_Line* opening_row(Dwarf_Die& unit, uint64_t address) {
  Dwarf_Lines* rows = nullptr;
  size_t count = 0;
  if (dwarf_getsrclines(&unit, &rows, &count) != 0) return nullptr;
  const auto address_of = [&](size_t index) {
    Dwarf_Addr found = 0;
    dwarf_lineaddr(dwarf_onesrcline(rows, index), &found);
    return found;
  };
  size_t first = 0;
  for (size_t end = count; first < end;) {
    const size_t middle = (first + end) / 2;
    address_of(middle) < address ? first = middle + 1 : end = middle;
  }
  for (; first < count && address_of(first) == address; ++first) {
    Dwarf_Line* row = dwarf_onesrcline(rows, first);
    bool is_statement = false, is_end = false;
    dwarf_linebeginstatement(row, &is_statement);
    dwarf_lineendsequence(row, &is_end);
    if (is_statement && !is_end) return row;
  }
  return nullptr;
}

Frame place_of_row(Dwarf_Line* row) {
  int line = 0;
  if (row == nullptr || dwarf_lineno(row, &line) != 0) return {};
  return place(dwarf_linesrc(row, nullptr, nullptr), line);
}

}  // namespace

DebugInfo::DebugInfo(Dwarf* dwarf) {
  Dwarf_Die die;
  for (Dwarf_CU* unit = nullptr;
       dwarf_get_units(dwarf, unit, &unit, nullptr, nullptr, &die, nullptr) == 0;) {
    add_ranges(die, units_);
  }
  units_.sort();
}

RangeIndex<Dwarf_Die>::Range* DebugInfo::find_inside(Dwarf_Die& parent, uint64_t address, Add add) {
  const auto [entry, is_new] = insides_.try_emplace(parent.addr);
  if (is_new) {
    add(parent, entry->second);
    entry->second.sort();
  }
  return entry->second.find(address);
}

std::vector<uint64_t> DebugInfo::line_starts(uint64_t begin, uint64_t end) {
  std::vector<uint64_t> starts;
  std::unordered_set<const void*> seen;
  units_.for_each_in(begin, end, [&](RangeIndex<Dwarf_Die>::Range& unit) {
    Dwarf_Lines* rows = nullptr;
    size_t count = 0;
    if (!seen.insert(unit.value.addr).second) return;
    if (dwarf_getsrclines(&unit.value, &rows, &count) != 0) return;
    for (size_t i = 0; i < count; ++i) {
      dwarf_lineaddr(dwarf_onesrcline(rows, i), &starts.emplace_back());
    }
  });
  return starts;
}

std::vector<Frame> DebugInfo::frames(uint64_t address) {
  auto* unit = units_.find(address);
  if (unit == nullptr) return {};

  std::vector<Dwarf_Die> calls;  // the function, then each call inlined into it
  if (auto* function = find_inside(unit->value, address, add_functions)) {
    if (Dwarf_Line* row =
            function->begin == address ? opening_row(unit->value, address) : nullptr) {
      Frame frame = place_of_row(row);
      set_name(frame, function->value);
      return {frame};
    }
    calls.push_back(function->value);
    for (auto* scope = function;
         (scope = find_inside(scope->value, address, add_children)) != nullptr;) {
      if (dwarf_tag(&scope->value) == DW_TAG_inlined_subroutine) calls.push_back(scope->value);
    }
  }

  std::vector<Frame> frames{place_of_row(dwarf_getsrc_die(&unit->value, address))};
  for (size_t depth = calls.size(); depth-- > 0;) {
    set_name(frames.back(), calls[depth]);
    if (depth > 0) frames.push_back(place_of_call(unit->value, calls[depth]));
  }
  return frames;
}

}  // namespace lifeline::reader
