#pragma once

#include <link.h>

#include <cstring>

#include "libmonitor/sys/arena.hpp"

namespace lifeline::sys {

// Calls visit(contents, size) for each note of a loaded object that has this owner and type.
template <class Visit>
void for_each_note(const dl_phdr_info& object, const char* owner, unsigned type, Visit visit) {
  const size_t owner_size = strlen(owner) + 1;
  for (int i = 0; i < object.dlpi_phnum; ++i) {
    const ElfW(Phdr)& segment = object.dlpi_phdr[i];
    if (segment.p_type != PT_NOTE) continue;
    const size_t alignment = segment.p_align == 8 ? 8 : 4;
    const auto* notes = reinterpret_cast<const char*>(object.dlpi_addr + segment.p_vaddr);
    for (size_t at = 0; at + sizeof(ElfW(Nhdr)) <= segment.p_memsz;) {
      const auto* note = reinterpret_cast<const ElfW(Nhdr)*>(notes + at);
      const size_t contents = round_up(at + sizeof *note + note->n_namesz, alignment);
      if (contents + note->n_descsz > segment.p_memsz) break;
      if (note->n_type == type && note->n_namesz == owner_size &&
          memcmp(note + 1, owner, owner_size) == 0) {
        visit(notes + contents, note->n_descsz);
      }
      at = round_up(contents + note->n_descsz, alignment);
    }
  }
}

inline bool contains(const dl_phdr_info& object, const void* address) {
  const uintptr_t offset = reinterpret_cast<uintptr_t>(address) - object.dlpi_addr;
  for (int i = 0; i < object.dlpi_phnum; ++i) {
    const ElfW(Phdr)& segment = object.dlpi_phdr[i];
    if (segment.p_type == PT_LOAD && offset - segment.p_vaddr < segment.p_memsz) return true;
  }
  return false;
}

// Calls visit(object) in load order, the program first, until it returns true.
template <class Visit>
void for_each_object(Visit visit) {
  dl_iterate_phdr([](dl_phdr_info* object, size_t,
                     void* erased) -> int { return (*static_cast<Visit*>(erased))(*object); },
                  &visit);
}

}  // namespace lifeline::sys
