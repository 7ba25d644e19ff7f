// Handlers for cancellation and pthread_exit. Unlike pthread_cleanup_push, these functions of libc
// need neither setjmp nor the C++ runtime.
#pragma once

#include <pthread.h>

extern "C" void _pthread_cleanup_push(_pthread_cleanup_buffer*, void (*)(void*), void*);
extern "C" void _pthread_cleanup_pop(_pthread_cleanup_buffer*, int);
