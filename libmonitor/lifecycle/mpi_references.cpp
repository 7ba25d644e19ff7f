#include "libmonitor/lifecycle/mpi_references.hpp"

#include <dlfcn.h>
#include <monitor.h>

#include <cstdint>
#include <string_view>

#include "libmonitor/sys/loaded_objects.hpp"
#include "libmonitor/sys/saved_errno.hpp"
#include "libmonitor/sys/symbols.hpp"

namespace lifeline::core {
namespace {

// Every MPI library, and every stub of one, has one of these.
constexpr const char* markers[] = {"MPI_Init", "mpi_init_"};

constinit size_t objects_at_start = SIZE_MAX;

bool is_mpi_name(const char* name) {
  if (*name == 'P' || *name == 'p') ++name;
  if (*name != 'M' && *name != 'm') return false;
  return std::string_view(name).starts_with("MPI_") || std::string_view(name).starts_with("mpi_");
}

struct Definition {
  void* function = nullptr;
  size_t object = 0;
};

// Our own symbols are not of the default version, so they do not count.
Definition first_definition(const char* name) {
  Definition found;
  sys::for_each_object([&](const dl_phdr_info& object) {
    found.function = sys::find_function(object, name);
    found.object += found.function == nullptr;
    return found.function != nullptr;
  });
  return found;
}

// Of size 0 past the last one. dlsym must not be called while the loader's list is held.
dl_phdr_info object_number(size_t index) {
  dl_phdr_info found{};
  sys::for_each_object([&](const dl_phdr_info& object) {
    if (index == 0) found = object;
    return index-- == 0;
  });
  return found;
}

// Where the loader would have bound a plugin's references without us.
class Scope {
 public:
  explicit Scope(void* plugin) : plugin_(plugin) {}

  // The dlopen has succeeded, so no error of the program's was pending.
  ~Scope() { dlerror(); }
  Scope(const Scope&) = delete;
  Scope& operator=(const Scope&) = delete;

  void* find(const char* name) const {
    void* const global = dlsym(program_, name);
    return global != nullptr ? global : dlsym(plugin_, name);
  }

  bool has_other(const char* name) const {
    const void* const own = find(name);
    return own != nullptr && own != first_definition(name).function;
  }

 private:
  sys::SavedErrno saved_;
  void* program_ = monitor_real_dlopen(nullptr, RTLD_LAZY);
  void* plugin_;
};

}  // namespace

void clear_weak_mpi_references(size_t first_object) {
  size_t index = 0;
  sys::for_each_object([&](const dl_phdr_info& object) {
    // Reading the imports of libc and of the core would cost each process more than all the rest.
    if (index++ < first_object || sys::is_libc(object) || sys::contains(object, &markers)) {
      return false;
    }
    sys::for_each_import(object, [&](const sys::Import& found) {
      if (!found.weak || found.call || !is_mpi_name(found.name) || *found.place == nullptr) return;
      if (first_definition(found.name).function == nullptr) sys::rebind(object, found, nullptr);
    });
    return false;
  });
  if (first_object == 0) objects_at_start = index;
}

size_t loaded_object_count() {
  size_t count = 0;
  sys::for_each_object([&](const dl_phdr_info&) { return ++count == 0; });
  return count;
}

bool has_private_mpi() {
  for (const char* marker : markers) {
    const Definition first = first_definition(marker);
    if (first.function != nullptr) return first.object >= objects_at_start;
  }
  return false;
}

// A name that only the second library has must go past us too, or its handles would be decoded as
// the first one's. A profiling tool in front of the first library is no second library.
void bind_to_own_mpi(void* handle, size_t first_object) {
  const Scope scope(handle);
  const bool is_second_library = scope.has_other("PMPI_Initialized");
  if (!is_second_library && !scope.has_other(markers[0]) && !scope.has_other(markers[1])) return;
  for (size_t index = first_object;; ++index) {
    const dl_phdr_info object = object_number(index);
    if (object.dlpi_phnum == 0) return;
    sys::for_each_import(object, [&](const sys::Import& found) {
      if (!is_mpi_name(found.name) || !(is_second_library || scope.has_other(found.name))) return;
      if (void* const own = scope.find(found.name)) sys::rebind(object, found, own);
    });
  }
}

}  // namespace lifeline::core
