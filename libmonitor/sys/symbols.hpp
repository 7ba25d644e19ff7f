#pragma once

#include <link.h>

namespace lifeline::sys {

// The function that one loaded object exports under this name and version (null: the default
// version), or null. Reads the object's own tables, so it takes no lock and allocates nothing.
void* find_function(const dl_phdr_info& object, const char* name, const char* version = nullptr);

// Visits each place where the loader has put the address of a symbol that the object refers to
// weakly, and does not define.
using ReferenceVisitor = void(const dl_phdr_info& object, const char* name, void** place);
void for_each_weak_reference(const dl_phdr_info& object, ReferenceVisitor* visit);

}  // namespace lifeline::sys
