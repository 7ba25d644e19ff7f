#pragma once

#include <link.h>

namespace lifeline::sys {

// The function that one loaded object exports under this name and version (null: the default
// version), or null. Reads the object's own tables, so it takes no lock and allocates nothing.
void* find_function(const dl_phdr_info& object, const char* name, const char* version = nullptr);

inline bool is_libc(const dl_phdr_info& object) {
  return find_function(object, "gnu_get_libc_version") != nullptr;
}

// An object's reference to a symbol that it does not define, or to a function of its own that
// another object may replace.
struct Import {
  const char* name;
  void** place;  // Where the loader puts the symbol's address.
  bool weak;
  bool call;  // Through the PLT, so perhaps not bound before the first call.
};

void for_each_import(const dl_phdr_info& object, void (*visit)(const Import&, void*),
                     void* context);

template <class Visit>
void for_each_import(const dl_phdr_info& object, Visit visit) {
  for_each_import(
      object, [](const Import& found, void* erased) { (*static_cast<Visit*>(erased))(found); },
      &visit);
}

// Makes the object's reference lead to this address, if its place can be written.
void rebind(const dl_phdr_info& object, const Import& reference, void* address);

}  // namespace lifeline::sys
