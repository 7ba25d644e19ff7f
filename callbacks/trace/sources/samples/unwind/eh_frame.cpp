#include "callbacks/trace/sources/samples/unwind/eh_frame.hpp"

#include <dlfcn.h>

#include "callbacks/trace/recorder/modules.hpp"

namespace lifeline::unwind {
namespace {

// The address of the .eh_frame_hdr that covers this code, or 0.
uint64_t index_for(uint64_t address) {
#if __GLIBC_PREREQ(2, 35)
  // Unlike our own list, this knows a library while its constructors run.
  dl_find_object object;
  if (_dl_find_object(reinterpret_cast<void*>(address), &object) != 0) return 0;
  return reinterpret_cast<uint64_t>(object.dlfo_eh_frame);
#else
  const trace::Module* const module = trace::module_at(address);
  return module != nullptr ? module->unwind_index : 0;
#endif
}

// The last entry that begins at or before `address`, or 0.
uint64_t search_index(Memory& memory, uint64_t index, uint64_t address) {
  struct Header {
    uint8_t version, section_encoding, count_encoding, row_encoding;
  };
  struct Row {
    int32_t begin, entry;
  };
  TableReader in(memory, index);
  const auto header = in.take<Header>();
  if (header.version != 1 || header.row_encoding != (DW_EH_PE_datarel | DW_EH_PE_sdata4)) return 0;
  in.take_pointer(header.section_encoding);
  uint64_t found = 0;
  for (uint64_t low = 0, high = in.take_pointer(header.count_encoding); low < high;) {
    const uint64_t middle = low + (high - low) / 2;
    Row row{};
    if (!memory.read(in.position() + middle * sizeof row, row)) return 0;
    if (index + row.begin <= address) {
      found = index + row.entry;
      low = middle + 1;
    } else {
      high = middle;
    }
  }
  return found;
}

TableReader open_entry(Memory& memory, uint64_t address) {
  TableReader in(memory, address);
  return in.take_block(in.take<uint32_t>());
}

// Leaves `in` at the instructions.
std::optional<Conventions> take_conventions(TableReader& in) {
  if (in.take<uint32_t>() != 0) return {};
  const auto version = in.take<uint8_t>();
  TableReader letters = in;
  while (in.take<char>() != '\0') continue;

  Conventions conventions;
  conventions.code_unit = in.take_unsigned();
  conventions.data_unit = in.take_signed();
  conventions.return_register = version == 1 ? in.take<uint8_t>() : in.take_unsigned();
  conventions.has_extra_data = letters.take<char>() == 'z';
  if (conventions.has_extra_data) {
    TableReader data = in.take_block(in.take_unsigned());
    while (const char letter = letters.take<char>()) {
      if (letter == 'R') conventions.pointer_encoding = data.take<uint8_t>();
      if (letter == 'P') data.take_pointer(data.take<uint8_t>());
      if (letter == 'L') data.take<uint8_t>();
      if (letter == 'S') conventions.signal_frame = true;
    }
  }
  if (in.failed()) return {};
  return conventions;
}

}  // namespace

std::optional<FunctionEntry> find_function(Memory& memory, uint64_t address) {
  TableReader in = open_entry(memory, search_index(memory, index_for(address), address));
  const uint64_t link = in.position();
  TableReader common = open_entry(memory, link - in.take<uint32_t>());
  const std::optional<Conventions> conventions = take_conventions(common);
  if (!conventions) return {};
  const uint64_t begin = in.take_pointer(conventions->pointer_encoding);
  const uint64_t size = in.take_pointer(conventions->pointer_encoding & 0x0f);
  if (conventions->has_extra_data) in.take_block(in.take_unsigned());
  if (in.failed() || address - begin >= size) return {};
  return FunctionEntry{begin, *conventions, common, in};
}

}  // namespace lifeline::unwind
