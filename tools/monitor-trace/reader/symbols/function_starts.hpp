#pragma once

#include <gelf.h>

#include <cstdint>
#include <cstring>
#include <vector>

namespace lifeline::reader {

// Where a binary's functions begin, in order, from the index of its unwind tables. Stripping leaves
// that in place. Empty if there is none in the form that linkers write.
inline std::vector<uint64_t> function_starts(Elf* elf) {
  constexpr unsigned char usual_header[] = {1, 0x1b, 0x03, 0x3b};
  constexpr size_t header_words = 3, row_words = 2;
  std::vector<uint64_t> starts;
  GElf_Phdr segment;
  for (int i = 0; gelf_getphdr(elf, i, &segment) != nullptr; ++i) {
    if (segment.p_type != PT_GNU_EH_FRAME) continue;
    const Elf_Data* const index = elf_getdata_rawchunk(elf, static_cast<int64_t>(segment.p_offset),
                                                       segment.p_filesz, ELF_T_SWORD);
    if (index == nullptr || index->d_size < sizeof usual_header ||
        std::memcmp(index->d_buf, usual_header, sizeof usual_header) != 0) {
      break;
    }
    const auto* const words = static_cast<const int32_t*>(index->d_buf);
    for (size_t word = header_words; word < index->d_size / sizeof *words; word += row_words) {
      starts.push_back(segment.p_vaddr + words[word]);
    }
  }
  return starts;
}

}  // namespace lifeline::reader
