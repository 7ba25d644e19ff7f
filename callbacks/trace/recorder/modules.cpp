#include "callbacks/trace/recorder/modules.hpp"

#include <sys/stat.h>

#include <span>

#include "callbacks/trace/recorder/events.hpp"
#include "callbacks/trace/recorder/files.hpp"
#include "callbacks/trace/recorder/loader_walk.hpp"
#include "callbacks/trace/recorder/memory.hpp"
#include "callbacks/trace/recorder/sections.hpp"
#include "libmonitor/sys/loaded_objects.hpp"

namespace lifeline::trace {
namespace {

using BuildId = format::FixedText<128>;

struct KnownModule : Module {
  std::string_view loader_name;
  bool still_there = false;
};

constinit std::atomic<const Module*> newest{nullptr};

// The loader's counts, and the length of its list, when we last looked.
constinit uint64_t known_adds = 0;
constinit uint64_t known_subs = 0;
constinit size_t known_objects = 0;

template <class Predicate>
KnownModule* find_module(Predicate matches) {
  for (const Module* module = newest; module != nullptr; module = module->next) {
    auto* const known = static_cast<KnownModule*>(const_cast<Module*>(module));
    if (matches(*known)) return known;
  }
  return nullptr;
}

BuildId build_id_of(const dl_phdr_info& object) {
  BuildId id;
  sys::for_each_note(object, "GNU", NT_GNU_BUILD_ID, [&](const char* bytes, size_t size) {
    constexpr char digits[] = "0123456789abcdef";
    for (const uint8_t byte : std::string_view(bytes, size))
      id << digits[byte / 16] << digits[byte % 16];
  });
  return id;
}

bool is_same(const KnownModule& module, const dl_phdr_info& object, const BuildId& id) {
  return module.load.bias == object.dlpi_addr && module.loader_name == object.dlpi_name &&
         module.load.build_id == id.view();
}

// Good until the next call.
std::string_view path_of(const dl_phdr_info& object) {
  static constinit format::Path path;
  static constinit char link[PATH_MAX];
  std::string_view name = object.dlpi_name;
  if (name.empty()) {
    const long size = sys::call(SYS_readlinkat, AT_FDCWD, "/proc/self/exe", link, sizeof link);
    name = size > 0 ? std::string_view(link, size) : program_invocation_name;
  } else if (name.find('/') == name.npos) {
    return name;  // The vDSO.
  }
  path.resize(0);
  append_absolute(path, name);
  return path.view();
}

format::ModuleLoad describe(const dl_phdr_info& object, const BuildId& id) {
  format::ModuleLoad load{~format::Address{0}, 0, object.dlpi_addr, id.view(), path_of(object)};
  for (const ElfW(Phdr) & segment : std::span(object.dlpi_phdr, object.dlpi_phnum)) {
    if (segment.p_type != PT_LOAD) continue;
    load.begin = std::min(load.begin, load.bias + segment.p_vaddr);
    load.end = std::max(load.end, load.bias + segment.p_vaddr + segment.p_memsz);
  }
  struct stat file {};
  if (id.size() == 0 && sys::call(SYS_newfstatat, AT_FDCWD, load.path.data(), &file, 0) == 0) {
    load.file_size = file.st_size;
    load.modified_ns = sys::to_nanoseconds(file.st_mtim);
  }
  return load;
}

format::Address unwind_index_of(const dl_phdr_info& object) {
  for (const ElfW(Phdr) & segment : std::span(object.dlpi_phdr, object.dlpi_phnum)) {
    if (segment.p_type == PT_GNU_EH_FRAME) return object.dlpi_addr + segment.p_vaddr;
  }
  return 0;
}

// A library that comes back to the same place is the same module, with the same regions.
void note_loaded(const dl_phdr_info& object) {
  const BuildId id = build_id_of(object);
  if (find_module([&](auto& known) { return known.loaded && is_same(known, object, id); })) return;
  const format::ModuleLoad load = describe(object, id);
  KnownModule* module = find_module([&](const KnownModule& known) {
    return is_same(known, object, id) && known.load.path == load.path &&
           known.load.modified_ns == load.modified_ns;
  });
  if (module == nullptr) {
    module = make<KnownModule>();
    if (module == nullptr) return;
    module->load = load;
    module->load.build_id = keep(load.build_id);
    module->load.path = keep(load.path);
    module->loader_name = keep(object.dlpi_name);
    module->unwind_index = unwind_index_of(object);
    module->next = newest;
    newest = module;
  }
  emit(load);
  module->loaded = true;
}

void note_unloaded() {
  sys::for_each_object([](const dl_phdr_info& object) {
    const BuildId id = build_id_of(object);
    KnownModule* const module =
        find_module([&](auto& known) { return known.loaded && is_same(known, object, id); });
    if (module != nullptr) module->still_there = true;
    return false;
  });
  find_module([](KnownModule& module) {
    if (!std::exchange(module.still_there, false) && module.loaded.exchange(false)) {
      emit(format::ModuleUnload{module.load.begin});
    }
    return false;
  });
}

// Unless something was unloaded, the loader has only added to the end of its list.
void catch_up(const dl_phdr_info& counts) {
  if (std::exchange(known_subs, counts.dlpi_subs) != counts.dlpi_subs) {
    note_unloaded();
    known_objects = 0;
  }
  known_adds = counts.dlpi_adds;
  size_t index = 0;
  sys::for_each_object([&](const dl_phdr_info& object) {
    if (index++ >= known_objects) note_loaded(object);
    return false;
  });
  known_objects = index;
  modules_changed = true;
}

}  // namespace

const Module* first_module() { return newest; }

const Module* module_at(format::Address address) {
  return find_module([&](const Module& module) {
    return address >= module.load.begin && address < module.load.end && module.loaded;
  });
}

bool refresh_modules() {
  // The loader's lock comes first: a thread that has it may be waiting for ours.
  if (this_thread.holds_lock || !ensure_started()) return false;
  const LoaderWalk walk;
  bool changed = false;
  // This outer walk holds the loader's list still for the inner ones.
  sys::for_each_object([&](const dl_phdr_info& first) {
    const ProcessLock lock;
    changed = first.dlpi_adds != known_adds || first.dlpi_subs != known_subs;
    if (changed) catch_up(first);
    return true;
  });
  return changed;
}

void repeat_modules() {
  modules_closing = 0;
  find_module([](const Module& module) {
    if (module.loaded) emit(module.load);
    return false;
  });
}

}  // namespace lifeline::trace
