// The calls that -finstrument-functions puts into a program.

#include "callbacks/trace/recorder/events.hpp"
#include "callbacks/trace/recorder/regions.hpp"
#include "callbacks/trace/recorder/source.hpp"

namespace lifeline::trace {
namespace {

// Stays empty if the source is off.
constinit RegionsByAddress functions{RegionKind::function};

[[gnu::noinline]] void cross_new_function(format::Tag tag, const void* function) {
  if (ensure_started() && enabled(Source::functions)) cross(tag, functions.at(function));
}

[[gnu::always_inline]] inline void cross_function(format::Tag tag, const void* function) {
  const RegionId id = functions.find(function);
  if (id == 0) [[unlikely]] {
    return cross_new_function(tag, function);
  }
  cross(tag, id);
}

}  // namespace
}  // namespace lifeline::trace

// Weak, so that a program with hooks of its own still links with the archive.
extern "C" {

[[gnu::visibility("default"), gnu::weak]] void __cyg_profile_func_enter(void* function, void*) {
  lifeline::trace::cross_function(lifeline::format::Tag::enter, function);
}

[[gnu::visibility("default"), gnu::weak]] void __cyg_profile_func_exit(void* function, void*) {
  lifeline::trace::cross_function(lifeline::format::Tag::leave, function);
}
}
