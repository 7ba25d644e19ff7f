#pragma once

#include <algorithm>
#include <concepts>
#include <cstring>
#include <string_view>
#include <type_traits>
#include <vector>
#include "tools/monitor-trace/export/output/decimal.hpp"

namespace lifeline::exports {

// Bytes that are appended in place, for loops that run once for each event.
class ByteBuffer {
 public:
  // Where up to `size` more bytes may be put. They count once `grow_to` is given their end.
  [[gnu::always_inline]] char* room(size_t size) {
    if (bytes_.size() - size_ < size) [[unlikely]]
      bytes_.resize(std::max(size_ + size, size_ * 3 / 2));
    return bytes_.data() + size_;
  }
  void grow_to(const char* end) { size_ = end - bytes_.data(); }

  // Appends texts, characters and, in decimal, numbers.
  template <class... Pieces>
  [[gnu::always_inline]] void add(const Pieces&... pieces) {
    char* out = room((size_limit(pieces) + ...));
    ((out = put(out, pieces)), ...);
    grow_to(out);
  }

  size_t size() const { return size_; }
  std::string_view view() const { return {bytes_.data(), size_}; }
  void clear() { size_ = 0; }

 private:
  static size_t size_limit(std::string_view text) { return text.size(); }
  static size_t size_limit(std::integral auto) { return decimal_room; }

  static char* put(char* out, std::string_view text) {
    return std::copy(text.begin(), text.end(), out);
  }
  static char* put(char* out, char c) { return *out = c, out + 1; }
  template <std::integral Number>
  [[gnu::always_inline]] static char* put(char* out, Number number) {
    return put_decimal(out,
                       std::conditional_t<std::is_signed_v<Number>, int64_t, uint64_t>{number});
  }

  std::vector<char> bytes_;
  size_t size_ = 0;
};

}  // namespace lifeline::exports
