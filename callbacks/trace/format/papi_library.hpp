// PAPI, loaded only by runs that count with it: by `monitor-trace` to check the counters' names,
// and by the tracer to read them.
#pragma once

#include <dlfcn.h>
#include <papi.h>

#include <boost/preprocessor/seq/for_each.hpp>
#include <boost/preprocessor/stringize.hpp>

#include "callbacks/trace/format/fixed_text.hpp"

// clang-format off
#define LIFELINE_PAPI_FUNCTIONS \
  (PAPI_get_opt)(PAPI_library_init)(PAPI_shutdown)(PAPI_strerror) \
  (PAPI_thread_init)(PAPI_unregister_thread) \
  (PAPI_create_eventset)(PAPI_add_event)(PAPI_cleanup_eventset)(PAPI_destroy_eventset) \
  (PAPI_start)(PAPI_read)(PAPI_stop) \
  (PAPI_event_name_to_code)(PAPI_enum_cmp_event)(PAPI_get_event_info) \
  (PAPI_num_components)(PAPI_get_component_info)
// clang-format on
#define LIFELINE_PAPI_MEMBER(r, data, name) decltype(&::name) name = nullptr;
#define LIFELINE_PAPI_BIND(r, data, name) &&bind_one(library, BOOST_PP_STRINGIZE(name), name)

namespace lifeline::format {

struct PapiLibrary {
  BOOST_PP_SEQ_FOR_EACH(LIFELINE_PAPI_MEMBER, ~, LIFELINE_PAPI_FUNCTIONS)

  // The version that we were built with, from the search path or where the build found it, or else
  // any version. Null if there is none.
  static void* open() {
    FixedText<sizeof LIFELINE_PAPI_FOLDER + 32> path;
    path << LIFELINE_PAPI_FOLDER "/libpapi.so." << PAPI_VERSION_MAJOR(PAPI_VERSION) << "."
         << PAPI_VERSION_MINOR(PAPI_VERSION);
    for (const char* name :
         {path.c_str() + sizeof LIFELINE_PAPI_FOLDER, path.c_str(), "libpapi.so"}) {
      if (void* const library = dlopen(name, RTLD_NOW | RTLD_LOCAL)) return library;
    }
    return nullptr;
  }

  bool bind(void* library) {
    return library != nullptr BOOST_PP_SEQ_FOR_EACH(LIFELINE_PAPI_BIND, ~, LIFELINE_PAPI_FUNCTIONS);
  }

  // PAPI insists on being told its own major and minor version. Returns a PAPI status.
  int initialise() const {
    const int version = PAPI_get_opt(PAPI_LIB_VERSION, nullptr) & ~0xffff;
    const int result = PAPI_library_init(version);
    return result == version ? PAPI_OK : result;
  }

  // Makes an event set of these codes and starts it on this thread. Returns a PAPI status.
  int start(const int* codes, size_t count, int& set) const {
    set = PAPI_NULL;
    int status = PAPI_create_eventset(&set);
    for (size_t i = 0; i < count && status == PAPI_OK; ++i) status = PAPI_add_event(set, codes[i]);
    if (status == PAPI_OK) status = PAPI_start(set);
    if (status != PAPI_OK) discard(set);
    return status;
  }

  void discard(int& set) const {
    PAPI_stop(set, nullptr);
    PAPI_cleanup_eventset(set);
    PAPI_destroy_eventset(&set);
    set = PAPI_NULL;
  }

 private:
  template <class Function>
  static bool bind_one(void* library, const char* name, Function*& function) {
    function = reinterpret_cast<Function*>(dlsym(library, name));
    return function != nullptr;
  }
};

}  // namespace lifeline::format
