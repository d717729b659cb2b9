// Every integer in a file or an option is read here.

#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace bfs {

constexpr bool is_digit(char c) { return c >= '0' && c <= '9'; }

/// So many digits cannot overflow an int64_t.
inline constexpr std::ptrdiff_t kSafeDigits = 18;

/// For readers' quick paths: appends the digits at `at` to `value`, modulo 2^64. Something must
/// end them.
inline std::uint64_t take_digits(const char*& at, std::uint64_t value = 0) {
  for (; is_digit(*at); ++at) value = value * 10 + static_cast<unsigned>(*at - '0');
  return value;
}

/// The integer that `text` spells, as digits after an optional minus; nothing if it spells none.
/// It takes "+5", "05", and "5.0" or "5.0e+00" as numeric tools write them. It does not take
/// "5.000", which can mean 5000, or "1.2E+11", which a spreadsheet has rounded.
std::optional<std::string> plain_integer(std::string_view text);

enum class Parsed : std::uint8_t { integer, overflow, other };

/// Takes the spellings that plain_integer() does.
Parsed parse_integer(std::string_view text, std::int64_t& value);

/// The same, for an integer from 0 up.
std::optional<std::uint64_t> parse_count(std::string_view text);

}  // namespace bfs
