// The creator's side of a new thread, and threads that started behind the core's back.
#pragma once

#include <pthread.h>

#include "libmonitor/lifecycle/registry.hpp"

namespace lifeline::core {

using PthreadCreate = int(pthread_t*, const pthread_attr_t*, StartRoutine*, void*);

int create_thread(PthreadCreate* real, void* call_site, pthread_t* handle,
                  const pthread_attr_t* attributes, StartRoutine* routine, void* argument);

// Done before the program takes keys: libc keeps the values of the first 32 without allocating.
void prepare_for_adoption();

}  // namespace lifeline::core
