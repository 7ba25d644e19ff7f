#include "libmonitor/sys/symbols.hpp"

#include <sys/auxv.h>
#include <sys/mman.h>

#include <cstdint>

#include "libmonitor/sys/syscall.hpp"

namespace lifeline::sys {
namespace {

// Not strcmp: that may be the very function whose wrapper is asking.
bool equal(const char* left, const char* right) {
  while (*left != '\0' && *left == *right) ++left, ++right;
  return *left == *right;
}

bool is_function(const ElfW(Sym) & symbol) { return ELF64_ST_TYPE(symbol.st_info) == STT_FUNC; }

class SymbolTable {
 public:
  explicit SymbolTable(const dl_phdr_info& object) : base_(object.dlpi_addr) {
    for (int i = 0; i < object.dlpi_phnum; ++i) {
      if (object.dlpi_phdr[i].p_type != PT_DYNAMIC) continue;
      const auto* entry = reinterpret_cast<const ElfW(Dyn)*>(base_ + object.dlpi_phdr[i].p_vaddr);
      for (; entry->d_tag != DT_NULL; ++entry) read(*entry);
    }
  }

  void* find(const char* name, const char* version) const {
    if (gnu_hash_ != nullptr) return find_by_hash(name, version);
    const uint32_t count = old_hash_ != nullptr ? old_hash_[1] : 0;
    for (uint32_t index = 0; index < count; ++index) {
      if (void* found = match(index, name, version)) return found;
    }
    return nullptr;
  }

  void for_each_import(void (*visit)(const Import&, void*), void* context) const {
    const auto scan = [&](const ElfW(Rela) * table, size_t first, size_t bytes, bool call) {
      for (size_t i = first; i < bytes / sizeof *table; ++i) {
        const ElfW(Sym)& symbol = symbols_[ELF64_R_SYM(table[i].r_info)];
        if (symbol.st_name == 0 || !(symbol.st_shndx == SHN_UNDEF || is_function(symbol))) continue;
        visit({strings_ + symbol.st_name, reinterpret_cast<void**>(base_ + table[i].r_offset),
               ELF64_ST_BIND(symbol.st_info) == STB_WEAK, call},
              context);
      }
    };
    scan(relocations_, relative_count_, relocation_bytes_, false);
    scan(calls_, 0, call_bytes_, true);
  }

 private:
  // The loader turns some of these offsets into addresses and leaves others.
  template <class T>
  void locate(const T*& table, ElfW(Addr) value) {
    table = reinterpret_cast<const T*>(value < base_ ? base_ + value : value);
  }

  void read(const ElfW(Dyn) & entry) {
    switch (entry.d_tag) {
      case DT_SYMTAB:
        return locate(symbols_, entry.d_un.d_ptr);
      case DT_STRTAB:
        return locate(strings_, entry.d_un.d_ptr);
      case DT_GNU_HASH:
        return locate(gnu_hash_, entry.d_un.d_ptr);
      case DT_HASH:
        return locate(old_hash_, entry.d_un.d_ptr);
      case DT_VERSYM:
        return locate(version_of_, entry.d_un.d_ptr);
      case DT_VERDEF:
        return locate(versions_, entry.d_un.d_ptr);
      case DT_RELA:
        return locate(relocations_, entry.d_un.d_ptr);
      case DT_RELASZ:
        relocation_bytes_ = entry.d_un.d_val;
        return;
      case DT_JMPREL:
        return locate(calls_, entry.d_un.d_ptr);
      case DT_PLTRELSZ:
        call_bytes_ = entry.d_un.d_val;
        return;
      case DT_RELACOUNT:
        relative_count_ = entry.d_un.d_val;
        return;
    }
  }

  void* find_by_hash(const char* name, const char* version) const {
    uint32_t hash = 5381;
    for (const char* c = name; *c != '\0'; ++c) hash = hash * 33 + static_cast<unsigned char>(*c);
    const uint32_t bucket_count = gnu_hash_[0];
    const uint32_t first_symbol = gnu_hash_[1];
    const uint32_t* buckets = gnu_hash_ + 4 + gnu_hash_[2] * (sizeof(ElfW(Addr)) / 4);
    uint32_t index = bucket_count > 0 ? buckets[hash % bucket_count] : 0;
    if (index == 0) return nullptr;
    for (;; ++index) {
      // The lowest bit of a symbol's hash marks the end of its bucket.
      const uint32_t entry = buckets[bucket_count + index - first_symbol];
      if ((entry | 1) == (hash | 1)) {
        if (void* found = match(index, name, version)) return found;
      }
      if ((entry & 1) != 0) return nullptr;
    }
  }

  void* match(uint32_t index, const char* name, const char* version) const {
    const ElfW(Sym)& symbol = symbols_[index];
    if (symbol.st_shndx == SHN_UNDEF || !equal(strings_ + symbol.st_name, name) ||
        !has_version(index, version)) {
      return nullptr;
    }
    const ElfW(Addr) address = base_ + symbol.st_value;
    if (ELF64_ST_TYPE(symbol.st_info) != STT_GNU_IFUNC) return reinterpret_cast<void*>(address);
    return reinterpret_cast<void* (*)(uint64_t)>(address)(getauxval(AT_HWCAP));
  }

  bool has_version(uint32_t index, const char* version) const {
    constexpr ElfW(Half) not_default = 0x8000;
    if (version_of_ == nullptr) return true;
    if (version == nullptr) return (version_of_[index] & not_default) == 0;
    const int number = version_of_[index] & ~not_default;
    // As for the loader, a definition without a version serves every version.
    if (number <= VER_NDX_GLOBAL) return true;
    for (const char* at = versions_; at != nullptr;) {
      const auto* entry = reinterpret_cast<const ElfW(Verdef)*>(at);
      if (entry->vd_ndx == number) {
        const auto* first_name = reinterpret_cast<const ElfW(Verdaux)*>(at + entry->vd_aux);
        return equal(strings_ + first_name->vda_name, version);
      }
      at = entry->vd_next != 0 ? at + entry->vd_next : nullptr;
    }
    return false;
  }

  ElfW(Addr) base_;
  const ElfW(Sym) * symbols_ = nullptr;
  const char* strings_ = nullptr;
  const uint32_t* gnu_hash_ = nullptr;
  const uint32_t* old_hash_ = nullptr;
  const ElfW(Half) * version_of_ = nullptr;
  const char* versions_ = nullptr;
  const ElfW(Rela) * relocations_ = nullptr;
  size_t relocation_bytes_ = 0;
  const ElfW(Rela) * calls_ = nullptr;
  size_t call_bytes_ = 0;
  size_t relative_count_ = 0;  // These come first, and name no symbol.
};

}  // namespace

void* find_function(const dl_phdr_info& object, const char* name, const char* version) {
  return SymbolTable(object).find(name, version);
}

void for_each_import(const dl_phdr_info& object, void (*visit)(const Import&, void*),
                     void* context) {
  SymbolTable(object).for_each_import(visit, context);
}

// The loader has made the whole pages of PT_GNU_RELRO read-only.
void rebind(const dl_phdr_info& object, const Import& reference, void* address) {
  const uintptr_t page_size = getauxval(AT_PAGESZ);
  const uintptr_t page = reinterpret_cast<uintptr_t>(reference.place) & -page_size;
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
  if (sealed && call(SYS_mprotect, page, page_size, PROT_READ | PROT_WRITE) != 0) return;
  *reference.place = address;
  if (sealed) call(SYS_mprotect, page, page_size, PROT_READ);
}

}  // namespace lifeline::sys
