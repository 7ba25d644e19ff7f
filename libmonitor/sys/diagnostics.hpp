// Messages from places where stdio is forbidden.
#pragma once

#include <unistd.h>

#include <charconv>
#include <concepts>
#include <cstddef>

#include "libmonitor/sys/syscall.hpp"

namespace lifeline::sys {

// Text built from strings and integers in a fixed buffer; what does not fit is cut off.
template <size_t capacity>
class Text {
 public:
  template <class... Parts>
  explicit Text(Parts... parts) {
    append(parts...);
  }

  template <class... Parts>
  void append(Parts... parts) {
    (add(parts), ...);
    bytes_[size_] = '\0';
  }

  const char* c_str() const { return bytes_; }
  size_t size() const { return size_; }

 private:
  [[gnu::noinline]] void add(const char* text) {
    if (text == nullptr) text = "(null)";
    while (*text != '\0' && size_ < capacity - 1) bytes_[size_++] = *text++;
  }
  [[gnu::noinline]] void add(std::integral auto number) {
    char digits[24] = {};
    std::to_chars(digits, digits + sizeof digits - 1, number);
    add(digits);
  }

  char bytes_[capacity];
  size_t size_ = 0;
};

// Writes one line to standard error, in one piece.
template <class... Parts>
[[gnu::cold, gnu::noinline]] void say(Parts... parts) {
  const Text<512> line(parts..., "\n");
  call(SYS_write, STDERR_FILENO, line.c_str(), line.size());
}

}  // namespace lifeline::sys
