#pragma once

#include <link.h>

namespace lifeline::sys {

// The function that one loaded object exports under this name and version (null: the default
// version), or null. Reads the object's own tables, so it takes no lock and allocates nothing.
void* find_function(const dl_phdr_info& object, const char* name, const char* version = nullptr);

}  // namespace lifeline::sys
