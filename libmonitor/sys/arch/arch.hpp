// All that differs between processors. Each header offers the same names in lifeline::sys::arch.
#pragma once

#if defined(__x86_64__)
#include "libmonitor/sys/arch/x86_64.hpp"
#elif defined(__aarch64__)
#include "libmonitor/sys/arch/aarch64.hpp"
#else
#error "Lifeline supports x86-64 and AArch64"
#endif
