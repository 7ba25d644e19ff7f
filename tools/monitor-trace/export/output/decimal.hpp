// Decimal digits eight at a time. With std::to_chars they take half of a text export's time.
#pragma once

#include <bit>
#include <cstdint>
#include <cstring>

namespace lifeline::exports {

// The room that put_decimal needs, also for a short number.
inline constexpr size_t decimal_room = 20;

namespace detail {

inline constexpr uint64_t eight_digit_limit = 100'000'000;

// One digit in each byte, the first lowest. Each step divides all lanes at once, by multiplying.
[[gnu::always_inline]] inline uint64_t eight_digits(uint32_t number) {
  const uint64_t fours = number / 10'000 | uint64_t{number % 10'000} << 32;
  const uint64_t hundreds = (fours * 10'486 >> 20) & 0x7f'0000'007f;
  const uint64_t twos = hundreds | (fours - 100 * hundreds) << 16;
  const uint64_t tens = (twos * 103 >> 10) & 0xf'000f'000f'000f;
  return tens | (twos - 10 * tens) << 8;
}

[[gnu::always_inline]] inline char* put_digits(char* out, uint64_t digits, int skipped) {
  static_assert(std::endian::native == std::endian::little);
  digits = (digits | 0x3030'3030'3030'3030) >> 8 * skipped;
  std::memcpy(out, &digits, sizeof digits);
  return out + sizeof digits - skipped;
}

[[gnu::always_inline]] inline char* put_leading(char* out, uint32_t number) {
  if (number < 10) return *out = static_cast<char>('0' + number), out + 1;
  const uint64_t digits = eight_digits(number);
  return put_digits(out, digits, std::countr_zero(digits) / 8);
}

}  // namespace detail

// Returns the end of the number.
[[gnu::always_inline]] inline char* put_decimal(char* out, uint64_t number) {
  using namespace detail;
  if (number < eight_digit_limit) return put_leading(out, number);
  const uint64_t high = number / eight_digit_limit;
  if (high < eight_digit_limit) [[likely]] {
    out = put_leading(out, high);
  } else {
    out = put_leading(out, high / eight_digit_limit);
    out = put_digits(out, eight_digits(high % eight_digit_limit), 0);
  }
  return put_digits(out, eight_digits(number % eight_digit_limit), 0);
}

[[gnu::always_inline]] inline char* put_decimal(char* out, int64_t number) {
  if (number < 0) *out++ = '-';
  const auto bits = static_cast<uint64_t>(number);
  return put_decimal(out, number < 0 ? 0 - bits : bits);
}

}  // namespace lifeline::exports
