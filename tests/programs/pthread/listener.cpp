// Stands where the causal profiler does, and spells out each thread's calls of the blocking hooks:
// `[` before a block, `+` or `-` after one that did or did not wait, and `w` before a wake-up.
#include <cstdio>

#include "callbacks/trace/recorder/source.hpp"
#include "callbacks/trace/sources/blocking.hpp"

using namespace lifeline::trace;

namespace {

constinit thread_local char heard[64];
constinit thread_local unsigned length;

void hear(char letter) {
  if (length < sizeof heard) heard[length++] = inside_sync_call() ? letter : '?';
}

constexpr BlockingHooks hooks{[](const SyncCall&) { hear('['); },
                              [](bool waited) { hear(waited ? '+' : '-'); },
                              [](const SyncCall&) { hear('w'); }};

LIFELINE_SOURCE_HOOKS(
    listener, .configure = [] { blocking_hooks = &hooks; });

}  // namespace

// Prints what this thread has heard since it last asked, unless `label` is null.
extern "C" void print_heard(const char* label) {
  if (label != nullptr) {
    printf("%s %.*s%s\n", label, static_cast<int>(length), heard, inside_sync_call() ? "?" : "");
  }
  length = 0;
}
