// System calls that leave errno alone, are no cancellation points and meet no interposer.
#pragma once

#include <sys/syscall.h>
#include <sys/types.h>

#include <cstddef>
#include <type_traits>

#include "libmonitor/sys/arch/arch.hpp"

namespace lifeline::sys {

template <class T>
long to_register(T value) {
  if constexpr (std::is_pointer_v<T> || std::is_null_pointer_v<T>) {
    return reinterpret_cast<long>(value);
  } else {
    return static_cast<long>(value);
  }
}

// Returns the result, or minus the error.
template <class... Arguments>
long call(long number, Arguments... arguments) {
  return arch::system_call(number, to_register(arguments)...);
}

inline pid_t process_id() { return static_cast<pid_t>(call(SYS_getpid)); }
inline pid_t thread_id() { return static_cast<pid_t>(call(SYS_gettid)); }

// mmap that returns null on failure.
inline void* map(size_t size, int protection, int flags, int descriptor = -1, off_t offset = 0) {
  const long address = call(SYS_mmap, nullptr, size, protection, flags, descriptor, offset);
  return address < 0 ? nullptr : reinterpret_cast<void*>(address);
}

}  // namespace lifeline::sys
