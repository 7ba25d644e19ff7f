// The executable or library that holds an address, as the loader sees it right now.
#pragma once

#include <algorithm>
#include <string_view>

#include "libmonitor/sys/loaded_objects.hpp"

namespace lifeline::trace::openmp {

class LoadedCode {
 public:
  // Of size 0 if there is none.
  explicit LoadedCode(const void* address) {
    sys::for_each_object([&](const dl_phdr_info& object) {
      if (!sys::contains(object, address)) return false;
      path_ = object.dlpi_name;
      bias_ = object.dlpi_addr;
      std::for_each_n(object.dlpi_phdr, object.dlpi_phnum, [&](auto& segment) { add(segment); });
      return true;
    });
  }

  const char* path() const { return path_; }
  uintptr_t begin() const { return begin_; }
  size_t size() const { return end_ - begin_; }
  bool holds(const void* address) const {
    return reinterpret_cast<uintptr_t>(address) - begin_ < size();
  }

  // Calls visit(name, target) for each reference to a symbol of another object. An unbound one
  // has a target inside this object.
  template <class Visit>
  void for_each_import(Visit visit) const {
    visit_imports(table<ElfW(Rela)>(DT_JMPREL), value(DT_PLTRELSZ), visit);
    visit_imports(table<ElfW(Rela)>(DT_RELA), value(DT_RELASZ), visit);
  }

 private:
  // Loadable segments come in the order of their addresses.
  void add(const ElfW(Phdr) & segment) {
    const uintptr_t address = bias_ + segment.p_vaddr;
    if (segment.p_type == PT_DYNAMIC) dynamic_ = reinterpret_cast<const ElfW(Dyn)*>(address);
    if (segment.p_type != PT_LOAD) return;
    if (end_ == 0) begin_ = address;
    end_ = address + segment.p_memsz;
  }

  uintptr_t value(int tag) const {
    for (const ElfW(Dyn)* entry = dynamic_; entry != nullptr && entry->d_tag != DT_NULL; ++entry) {
      if (entry->d_tag == tag) return entry->d_un.d_val;
    }
    return 0;
  }

  // The loader relocates these, unless the dynamic section is read-only.
  template <class T>
  const T* table(int tag) const {
    const uintptr_t address = value(tag);
    return reinterpret_cast<const T*>(address < bias_ ? address + bias_ : address);
  }

  template <class Visit>
  void visit_imports(const ElfW(Rela) * relocations, size_t bytes, Visit& visit) const {
    const auto* const symbols = table<ElfW(Sym)>(DT_SYMTAB);
    const auto* const names = table<char>(DT_STRTAB);
    std::for_each_n(relocations, bytes / sizeof *relocations, [&](const ElfW(Rela) & relocation) {
      const ElfW(Sym)& symbol = symbols[ELF64_R_SYM(relocation.r_info)];
      if (symbol.st_name == 0 || symbol.st_shndx != SHN_UNDEF) return;
      visit(names + symbol.st_name, *reinterpret_cast<void* const*>(bias_ + relocation.r_offset));
    });
  }

  const char* path_ = "";
  uintptr_t bias_ = 0;
  uintptr_t begin_ = 0;
  uintptr_t end_ = 0;
  const ElfW(Dyn) * dynamic_ = nullptr;
};

}  // namespace lifeline::trace::openmp
