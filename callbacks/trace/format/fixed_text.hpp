#pragma once

#include <charconv>
#include <concepts>
#include <string_view>

namespace lifeline::format {

// Builds a C string without allocating. What does not fit is cut off.
template <size_t capacity>
class FixedText {
 public:
  FixedText& operator<<(std::string_view text) {
    for (const char c : text) *this << c;
    return *this;
  }

  FixedText& operator<<(char c) {
    if (size_ < capacity) {
      text_[size_] = c;
      resize(size_ + 1);
    }
    return *this;
  }

  FixedText& operator<<(std::integral auto number) {
    char digits[24];
    return *this << std::string_view(digits, std::to_chars(digits, std::end(digits), number).ptr);
  }

  void resize(size_t size) {
    size_ = size;
    text_[size] = '\0';
  }

  size_t size() const { return size_; }
  const char* c_str() const { return text_; }
  std::string_view view() const { return {text_, size_}; }

 private:
  size_t size_ = 0;
  char text_[capacity + 1] = {};
};

}  // namespace lifeline::format
