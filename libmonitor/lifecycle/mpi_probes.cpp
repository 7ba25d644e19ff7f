#include "libmonitor/lifecycle/mpi_probes.hpp"

#include <sys/auxv.h>
#include <sys/mman.h>

#include <string_view>

#include "libmonitor/sys/loaded_objects.hpp"
#include "libmonitor/sys/symbols.hpp"
#include "libmonitor/sys/syscall.hpp"

namespace lifeline::core {
namespace {

bool is_mpi_name(const char* name) {
  if (*name == 'P' || *name == 'p') ++name;
  if (*name != 'M' && *name != 'm') return false;
  return std::string_view(name).starts_with("MPI_") || std::string_view(name).starts_with("mpi_");
}

// Our own symbols are not of the default version, so they do not count.
bool is_defined(const char* name) {
  bool found = false;
  sys::for_each_object([&](const dl_phdr_info& object) {
    return found = sys::find_function(object, name) != nullptr;
  });
  return found;
}

// The loader has made the whole pages of PT_GNU_RELRO read-only.
void clear(const dl_phdr_info& object, void** place) {
  const uintptr_t page_size = getauxval(AT_PAGESZ);
  const uintptr_t page = reinterpret_cast<uintptr_t>(place) & -page_size;
  bool writable = false;
  bool sealed = false;
  for (int i = 0; i < object.dlpi_phnum; ++i) {
    const ElfW(Phdr)& segment = object.dlpi_phdr[i];
    const uintptr_t begin = object.dlpi_addr + segment.p_vaddr;
    const uintptr_t end = begin + segment.p_memsz;
    if (page < (begin & -page_size) || page >= end) continue;
    writable |= segment.p_type == PT_LOAD && (segment.p_flags & PF_W) != 0;
    sealed |= segment.p_type == PT_GNU_RELRO && page + page_size <= end;
  }
  if (!writable) return;
  if (sealed && sys::call(SYS_mprotect, page, page_size, PROT_READ | PROT_WRITE) != 0) return;
  *place = nullptr;
  if (sealed) sys::call(SYS_mprotect, page, page_size, PROT_READ);
}

}  // namespace

void clear_weak_mpi_references() {
  sys::for_each_object([](const dl_phdr_info& object) {
    sys::for_each_import(object, [&](const sys::Import& found) {
      if (!found.weak || found.call || !is_mpi_name(found.name)) return;
      if (*found.place != nullptr && !is_defined(found.name)) clear(object, found.place);
    });
    return false;
  });
}

}  // namespace lifeline::core
