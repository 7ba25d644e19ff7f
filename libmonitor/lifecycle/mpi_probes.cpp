#include "libmonitor/lifecycle/mpi_probes.hpp"

#include <string_view>

#include "libmonitor/sys/loaded_objects.hpp"
#include "libmonitor/sys/symbols.hpp"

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

}  // namespace

void clear_weak_mpi_references() {
  sys::for_each_object([](const dl_phdr_info& object) {
    sys::for_each_import(object, [&](const sys::Import& found) {
      if (!found.weak || found.call || !is_mpi_name(found.name)) return;
      if (*found.place != nullptr && !is_defined(found.name)) sys::rebind(object, found, nullptr);
    });
    return false;
  });
}

}  // namespace lifeline::core
