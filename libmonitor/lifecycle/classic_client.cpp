// The classic callbacks are weak references, which the linker or the loader binds to whoever
// defines them, ahead of the core or behind it.
#include <boost/preprocessor/cat.hpp>
#include <boost/preprocessor/seq/for_each.hpp>

#include "libmonitor/lifecycle/clients.hpp"

// In the order of monitor_client's members.
// clang-format off
#define CALLBACKS                                                                           \
  (init_library)(fini_library)(start_main_init)(init_process)(at_main)(begin_process_exit)  \
  (fini_process)(pre_fork)(post_fork)(init_thread_support)(thread_pre_create)               \
  (reset_stacksize)(thread_post_create)(init_thread)(fini_thread)(pre_dlopen)(dlopen)       \
  (dlclose)(post_dlclose)(mpi_pre_init)(init_mpi)(fini_mpi)(mpi_post_fini)
// clang-format on

#define SYMBOL(name) BOOST_PP_CAT(monitor_, name)
#define DECLARE_WEAK(r, data, name) \
  extern "C" __attribute__((weak)) decltype(SYMBOL(name)) SYMBOL(name);
#define MEMBER(r, data, name) .name = SYMBOL(name),
#define ADDRESS(r, data, name) reinterpret_cast<const void*>(classic_client.name),

BOOST_PP_SEQ_FOR_EACH(DECLARE_WEAK, , CALLBACKS)

namespace lifeline::core {

constinit const monitor_client classic_client = {.version = MONITOR_CLIENT_VERSION,
                                                 .name = "the classic client",
                                                 .thread_storage_size = 0,
                                                 BOOST_PP_SEQ_FOR_EACH(MEMBER, , CALLBACKS)};

const void* classic_client_address() {
  for (const void* address : {BOOST_PP_SEQ_FOR_EACH(ADDRESS, , CALLBACKS)}) {
    if (address != nullptr) return address;
  }
  return nullptr;
}

}  // namespace lifeline::core
