// The core's place among the loaded objects.
#pragma once

namespace lifeline::core {

// Notes the objects up to libc. They are never unloaded, so they can be searched without the
// loader's lock, which a fork child may inherit held.
void remember_permanent_objects();

// Whether libc comes first in the search order, so that no override is ever called.
bool is_behind_libc();

// Whether the program carries a core of its own, from the archive.
bool program_has_own_core();

}  // namespace lifeline::core
