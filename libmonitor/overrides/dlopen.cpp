// Loading and unloading libraries.
#include <dlfcn.h>

#include "libmonitor/lifecycle/dispatch.hpp"
#include "libmonitor/lifecycle/library_search.hpp"
#include "libmonitor/lifecycle/mpi_references.hpp"
#include "libmonitor/overrides/shim.hpp"

LIFELINE_DECLARE_REAL(dlopen)

namespace lifeline::core {
namespace {

// Calls the clients unless the process has ended meanwhile. The real call stays outside any
// Section, since a library's constructors may run for long.
template <bool reversed>
void report(auto hook, auto... arguments) {
  const Section section;
  if (!is_reported()) return;
  reversed ? notify_reversed(hook, arguments...) : notify(hook, arguments...);
}

#ifndef MONITOR_STATIC
void* open_with_own_mpi(const LibraryRequest& request) {
  const bool may_bring_another = (request.flags & RTLD_DEEPBIND) == 0 && has_private_mpi();
  const size_t objects_before = loaded_object_count();
  void* handle = open_as_caller(request);
  if (handle == nullptr || loaded_object_count() <= objects_before) return handle;
  clear_weak_mpi_references(objects_before);
  if (may_bring_another) bind_to_own_mpi(handle, objects_before);
  return handle;
}
#endif

void* open_reported(const LibraryRequest& request) {
  open_library();
  debug("dlopen ", request.path);
  report<false>(&monitor_client::pre_dlopen, request.path, request.flags);
#ifdef MONITOR_STATIC
  void* handle = request.open(request, request.path, request.flags);
#else
  void* handle = open_with_own_mpi(request);
#endif
  report<false>(&monitor_client::dlopen, request.path, request.flags, handle);
  return handle;
}

// Reached by a jump, so the return address is the program's.
void* reported_dlopen(const char* path, int flags) {
  const auto open = [](const LibraryRequest&, const char* file, int mode) {
    return MONITOR_REAL(dlopen)(file, mode);
  };
  return open_reported({open, 0, path, flags, __builtin_return_address(0)});
}

// When nobody listens the real function is entered by a jump, and sees its true caller.
bool is_heard() {
  return is_active() && is_reported() &&
         (anyone_listens(&monitor_client::pre_dlopen) || anyone_listens(&monitor_client::dlopen));
}

int close_reported(auto call, void* handle) {
  debug("dlclose");
  report<true>(&monitor_client::dlclose, handle);
  const int result = call(handle);
  report<true>(&monitor_client::post_dlclose, handle, result);
  return result;
}

}  // namespace

extern "C" __attribute__((used)) auto lifeline_choose_dlopen() -> decltype(&reported_dlopen) {
  if constexpr (!is_archive) {
    if (is_active() && has_private_mpi()) return reported_dlopen;
  }
  return is_heard() ? reported_dlopen : MONITOR_REAL(dlopen);
}

extern "C" __attribute__((used)) auto lifeline_real_dlopen() -> decltype(&reported_dlopen) {
  return MONITOR_REAL(dlopen);
}

}  // namespace lifeline::core

LIFELINE_ASM_OVERRIDE(dlopen, LIFELINE_ASM_JUMP("lifeline_choose_dlopen"));
LIFELINE_ASM_FUNCTION(".globl", "monitor_real_dlopen", LIFELINE_ASM_JUMP("lifeline_real_dlopen"));
LIFELINE_OVERRIDES((dlclose, 1, close_reported))

LIFELINE_EXPORT int monitor_real_dlclose(void* handle) { return MONITOR_REAL(dlclose)(handle); }

#ifndef MONITOR_STATIC

LIFELINE_DECLARE_REAL(dlmopen)

namespace lifeline::core {
namespace {

void* reported_dlmopen(Lmid_t name_space, const char* path, int flags) {
  const auto open = [](const LibraryRequest& request, const char* file, int mode) {
    return MONITOR_REAL(dlmopen)(request.name_space, file, mode);
  };
  return open_reported({open, name_space, path, flags, __builtin_return_address(0)});
}

}  // namespace

extern "C" __attribute__((used)) auto lifeline_choose_dlmopen() -> decltype(&reported_dlmopen) {
  return is_heard() ? reported_dlmopen : MONITOR_REAL(dlmopen);
}

}  // namespace lifeline::core

LIFELINE_ASM_OVERRIDE(dlmopen, LIFELINE_ASM_JUMP("lifeline_choose_dlmopen"));

#endif
