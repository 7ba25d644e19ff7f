#include "libmonitor/lifecycle/objects.hpp"

#include <sys/auxv.h>

#include <span>

#include "libmonitor/lifecycle/state.hpp"
#include "libmonitor/sys/loaded_objects.hpp"
#include "libmonitor/sys/saved_errno.hpp"
#include "libmonitor/sys/symbols.hpp"

namespace lifeline::core {
namespace {

constinit std::span<dl_phdr_info> permanent;
constinit bool behind_libc = false;

// Its clock_gettime and the like follow the kernel's conventions, not libc's.
bool is_vdso(const dl_phdr_info& object) {
  const sys::SavedErrno saved;  // getauxval sets it where there is no vDSO.
  return sys::contains(object, reinterpret_cast<void*>(getauxval(AT_SYSINFO_EHDR)));
}

class NextSearch {
 public:
  NextSearch(const void* after, const char* name, const char* version)
      : after_(after), name_(name), version_(version) {}

  bool visit(const dl_phdr_info& object) {
    if (!passed_) {
      passed_ = sys::contains(object, after_);
    } else if (void* function = sys::find_function(object, name_, version_)) {
      if (!is_vdso(object)) found = function;
    }
    return found != nullptr;
  }

  void* found = nullptr;

 private:
  const void* after_;
  const char* name_;
  const char* version_;
  bool passed_ = false;
};

}  // namespace

void remember_permanent_objects() {
  size_t count = 0;
  bool passed_core = false;
  sys::for_each_object([&](const dl_phdr_info& object) {
    ++count;
    passed_core |= sys::contains(object, &process);
    return sys::is_libc(object);
  });
  behind_libc = !passed_core;
  auto* objects = static_cast<dl_phdr_info*>(process.arena.allocate(count * sizeof(dl_phdr_info)));
  if (objects == nullptr) return;
  size_t filled = 0;
  sys::for_each_object([&](const dl_phdr_info& object) {
    objects[filled++] = object;
    return filled == count;
  });
  permanent = {objects, count};
}

bool is_behind_libc() { return behind_libc; }

bool program_has_own_core() {
  bool found = false;
  if (is_archive || permanent.empty()) return found;
  sys::for_each_note(permanent.front(), MONITOR_NOTE_NAME, MONITOR_NOTE_CORE,
                     [&](const char*, size_t) { found = true; });
  return found;
}

LIFELINE_EXPORT void* monitor_next_function(const void* after, const char* name,
                                            const char* version) {
  NextSearch unlocked(after, name, version);
  for (const dl_phdr_info& object : permanent) {
    if (unlocked.visit(object)) return unlocked.found;
  }
  NextSearch all(after, name, version);
  sys::for_each_object([&](const dl_phdr_info& object) { return all.visit(object); });
  if (all.found != nullptr) return all.found;
  // A caller that was loaded behind libc still needs libc's functions.
  sys::for_each_object([&](const dl_phdr_info& object) {
    if (!sys::is_libc(object)) return false;
    all.found = sys::find_function(object, name, version);
    return true;
  });
  return all.found;
}

}  // namespace lifeline::core
