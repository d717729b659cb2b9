// The ids that need no NameTable: integers that fit a NodeId and would print the same again.

#pragma once

#include <bit>
#include <cstdint>
#include <cstring>

#include "base/integers.hpp"
#include "bfs/types.hpp"

namespace bfs::io {

inline constexpr std::uint64_t kEachByte = 0x0101'0101'0101'0101;

/// Eight bytes as one word, in which a digit's byte is its value.
inline std::uint64_t digit_word(const char* at) {
  static_assert(std::endian::native == std::endian::little);
  std::uint64_t word = 0;
  std::memcpy(&word, at, sizeof word);
  return word ^ '0' * kEachByte;
}

/// How many of the eight bytes at `at` are digits, before the first that is not.
inline int leading_digits(const char* at) {
  const std::uint64_t word = digit_word(at);
  return std::countr_zero((word | (word + 6 * kEachByte)) & 0xF0 * kEachByte) / 8;
}

/// Takes the digits at `at`, and says whether they are such an id. Eight bytes must be readable
/// there, and something must end the digits.
[[gnu::always_inline]] inline bool take_small_integer(const char*& at, NodeId& id) {
  const char* const first = at;

  // The first eight digits are read as one word: a loop over them would end unpredictably.
  std::uint64_t value = digit_word(at);
  const int leading = leading_digits(at);
  if (leading == 0) return false;
  value <<= 64 - 8 * leading;
  // Neighbors are joined into numbers of two digits, then of four, then of eight.
  value = (value * 10 + (value >> 8)) & 0x00FF'00FF'00FF'00FF;
  value = (value * 100 + (value >> 16)) & 0x0000'FFFF'0000'FFFF;
  value = (value * 10'000 + (value >> 32)) & 0xFFFF'FFFF;

  at += leading;
  value = take_digits(at, value);
  id = static_cast<NodeId>(value);
  return at - first <= 10 && value == id && (*first != '0' || at - first == 1);
}

}  // namespace bfs::io
