#include "libmonitor/lifecycle/unmonitored_environment.hpp"

#include <cstring>
#include <string_view>

#include "libmonitor/lifecycle/clients.hpp"
#include "libmonitor/sys/loaded_objects.hpp"

namespace lifeline::core {
namespace {

constexpr std::string_view preload = "LD_PRELOAD=";

size_t count_of(char* const* environment) {
  size_t count = 0;
  while (environment != nullptr && environment[count] != nullptr) ++count;
  return count;
}

bool is_preload(const char* variable) { return std::string_view(variable).starts_with(preload); }

bool is_ours(const dl_phdr_info& object) {
  if (sys::contains(object, &process) || sys::contains(object, classic_client_address())) {
    return true;
  }
  for (const Client& client : clients.all) {
    if (sys::contains(object, client.hooks)) return true;
  }
  return false;
}

// An entry is a path, or a file name that the loader has looked up.
bool names_one_of_ours(std::string_view entry) {
  bool found = false;
  sys::for_each_object([&](const dl_phdr_info& object) {
    const std::string_view path = object.dlpi_name;
    const bool named =
        path == entry || (path.ends_with(entry) && path[path.size() - entry.size() - 1] == '/');
    found = named && is_ours(object);
    return found;
  });
  return found;
}

// Returns the end of the copy, past its null byte; or `out` if no entry is left.
char* copy_foreign_entries(const char* variable, char* out) {
  char* const first = static_cast<char*>(mempcpy(out, variable, preload.size()));
  char* end = first;
  for (const char* entry = variable + preload.size(); *entry != '\0';) {
    const size_t size = strcspn(entry, ": ");
    if (size > 0 && !names_one_of_ours({entry, size})) {
      end = static_cast<char*>(mempcpy(end, entry, size));
      *end++ = ':';
    }
    entry += size > 0 ? size : 1;
  }
  if (end == first) return out;
  end[-1] = '\0';
  return end;
}

}  // namespace

size_t UnmonitoredEnvironment::space_for(char* const* environment) {
  const size_t count = count_of(environment);
  size_t space = (count + 1) * sizeof(char*);
  for (size_t i = 0; i < count; ++i) {
    if (is_preload(environment[i])) space += strlen(environment[i]) + 1;
  }
  return space;
}

UnmonitoredEnvironment::UnmonitoredEnvironment(char* const* environment, void* space)
    : variables_(static_cast<char**>(space)) {
  const size_t count = count_of(environment);
  char* text = reinterpret_cast<char*>(variables_ + count + 1);
  char** out = variables_;
  for (size_t i = 0; i < count; ++i) {
    if (!is_preload(environment[i])) {
      *out++ = environment[i];
    } else if (char* end = copy_foreign_entries(environment[i], text); end != text) {
      *out++ = text;
      text = end;
    }
  }
  *out = nullptr;
}

}  // namespace lifeline::core
