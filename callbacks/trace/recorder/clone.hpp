#pragma once

#include <sched.h>

// The core reports the children of `clone` to its clients. This is libc's other name for it.
extern "C" int __clone(int (*function)(void*), void* stack, int flags, void* argument, ...);
