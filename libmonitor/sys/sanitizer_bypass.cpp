// A sanitizer intercepts libc's functions for every caller, but sees neither our atomics nor our
// stores. It would report races on the stacks and buffers that threads pass on, and is not safe to
// enter from our signal handlers. So a shared library that holds this file calls libc directly.
#include <algorithm>
#include <string_view>

#include "libmonitor/sys/loaded_objects.hpp"
#include "libmonitor/sys/sanitizer.hpp"
#include "libmonitor/sys/symbols.hpp"

namespace lifeline::sys {
namespace {

// What allocates, or starts a thread, must stay in the sanitizer's sight.
bool only_touches_memory(std::string_view name) {
  constexpr std::string_view starts[] = {
      "mem", "str", "stp", "bcmp", "sigandset", "sigpending", "clock_gettime", "pthread_setcancel"};
  return std::any_of(std::begin(starts), std::end(starts),
                     [&](std::string_view start) { return name.starts_with(start); });
}

[[gnu::constructor]] void bypass_sanitizer() {
  if (!has_sanitizer()) return;
  dl_phdr_info self{};
  dl_phdr_info libc{};
  for_each_object([&](const dl_phdr_info& object) {
    if (contains(object, reinterpret_cast<void*>(bypass_sanitizer))) self = object;
    if (is_libc(object)) libc = object;
    return self.dlpi_phnum != 0 && libc.dlpi_phnum != 0;
  });
  for_each_import(self, [&](const Import& found) {
    if (!only_touches_memory(found.name)) return;
    if (void* function = find_function(libc, found.name)) rebind(self, found, function);
  });
}

}  // namespace
}  // namespace lifeline::sys
