// The way into main.
#include <boost/preprocessor/stringize.hpp>

#include "libmonitor/lifecycle/dispatch.hpp"
#include "libmonitor/lifecycle/trampolines.hpp"
#include "libmonitor/overrides/shim.hpp"

namespace lifeline::core {
namespace {

void announce_main(Main* main, int argc, char** argv) {
  process.main = main;
  process.argc = argc;
  process.argv = argv;
  open_library();
  debug("start_main_init");
  notify(&monitor_client::start_main_init);
}

}  // namespace
}  // namespace lifeline::core

#ifdef MONITOR_STATIC

// In a static program __libc_start_main runs before thread-local storage exists.
extern "C" lifeline::core::Main __real_main;

LIFELINE_OVERRIDE(int, main, (int argc, char** argv, char** envp)) {
  if (!lifeline::core::is_active()) return __real_main(argc, argv, envp);
  lifeline::core::announce_main(__real_main, argc, argv);
  return monitor_main(argc, argv, envp);
}

// The archive's other members are wanted even if only a later library calls their functions. This
// member always is, so it draws them in.
#define DRAW_IN(r, data, name) __asm__(".globl monitor_core_" BOOST_PP_STRINGIZE(name));
BOOST_PP_SEQ_FOR_EACH(
    DRAW_IN, , (exit)(fork)(execve)(system)(pthread_create)(sigaction)(sigprocmask)(poll)(read))

#else

extern "C" int __libc_start_main(lifeline::core::Main*, int, char**, void*, void*, void*, void*);

namespace lifeline::core {
namespace {

int start_main(auto call, Main* main, int argc, char** argv, auto... rest) {
  announce_main(main, argc, argv);
  return call(monitor_main, argc, argv, rest...);
}

}  // namespace
}  // namespace lifeline::core

LIFELINE_OVERRIDES((__libc_start_main, 7, start_main))

// AddressSanitizer refuses to start when another library is loaded ahead of it, unless told so.
LIFELINE_EXPORT __attribute__((weak)) const char* __asan_default_options() {
  return "verify_asan_link_order=0";
}

#endif
