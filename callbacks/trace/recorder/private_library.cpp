#include "callbacks/trace/recorder/private_library.hpp"

#include <dlfcn.h>
#include <link.h>
#include <sys/mman.h>
#include <sys/stat.h>

#include <utility>

#include "callbacks/trace/recorder/files.hpp"

namespace lifeline::trace {
namespace {

template <class T>
std::span<T> contents(char* image, const ElfW(Shdr) & section) {
  return {reinterpret_cast<T*>(image + section.sh_offset), section.sh_size / sizeof(T)};
}

// Without a soname nobody else is given the copy, and DT_SYMBOLIC keeps its calls to itself.
bool isolate(std::span<ElfW(Dyn)> dynamic) {
  const auto soname = std::find_if(dynamic.begin(), dynamic.end(), [](const ElfW(Dyn) & entry) {
    return entry.d_tag == DT_SONAME;
  });
  if (soname == dynamic.end()) return false;
  soname->d_tag = DT_SYMBOLIC;
  return true;
}

// The loader takes a hidden absolute symbol as it stands.
void replace(std::span<ElfW(Sym)> symbols, const char* names, const Replacement& replacement) {
  for (ElfW(Sym) & symbol : symbols) {
    if (symbol.st_shndx != SHN_UNDEF || names + symbol.st_name != replacement.name) continue;
    symbol.st_shndx = SHN_ABS;
    symbol.st_other = STV_HIDDEN;
    symbol.st_value = reinterpret_cast<ElfW(Addr)>(replacement.function);
  }
}

bool edit(char* image, std::span<const Replacement> replacements) {
  const auto& elf = *reinterpret_cast<ElfW(Ehdr)*>(image);
  const std::span sections(reinterpret_cast<ElfW(Shdr)*>(image + elf.e_shoff), elf.e_shnum);
  bool isolated = false;
  for (const ElfW(Shdr) & section : sections) {
    if (section.sh_type == SHT_DYNAMIC) isolated = isolate(contents<ElfW(Dyn)>(image, section));
    if (section.sh_type != SHT_DYNSYM) continue;
    for (const Replacement& replacement : replacements) {
      replace(contents<ElfW(Sym)>(image, section), image + sections[section.sh_link].sh_offset,
              replacement);
    }
  }
  return isolated;
}

// Returns a descriptor of the edited copy, or a negative number.
int edited_copy(const char* path, std::span<const Replacement> replacements) {
  const int original = sys::call(SYS_openat, AT_FDCWD, path, O_RDONLY | O_CLOEXEC);
  struct stat file {};
  sys::call(SYS_fstat, original, &file);
  const size_t size = file.st_size;
  auto* const image =
      static_cast<char*>(sys::map(size, PROT_READ | PROT_WRITE, MAP_PRIVATE, original));
  sys::call(SYS_close, original);
  if (image == nullptr) return -1;

  int copy = -1;
  // The limit on file sizes holds for a file in memory too, and is fatal.
  if (size <= soft_limit(RLIMIT_FSIZE) && edit(image, replacements)) {
    copy = sys::call(SYS_memfd_create, "lifeline", MFD_CLOEXEC);
    if (sys::call(SYS_write, copy, image, size) != file.st_size) {
      sys::call(SYS_close, std::exchange(copy, -1));
    }
  }
  sys::call(SYS_munmap, image, size);
  return copy;
}

}  // namespace

void* load_private_copy(void* library, std::span<const Replacement> replacements) {
  link_map* map = nullptr;
  if (library == nullptr || dlinfo(library, RTLD_DI_LINKMAP, &map) != 0) return nullptr;
  const int copy = edited_copy(map->l_name, replacements);
  if (copy < 0) return nullptr;
  // The loader knows libraries by name, so this is a spelling that the program will not use. A
  // debugger opens it too, which rules out /proc/self.
  format::FixedText<64> path;
  path << "/proc/" << sys::process_id() << "/fd/../fd/" << copy;
  void* const handle = dlopen(path.c_str(), RTLD_NOW | RTLD_LOCAL);
  sys::call(SYS_close, copy);
  return handle;
}

}  // namespace lifeline::trace
