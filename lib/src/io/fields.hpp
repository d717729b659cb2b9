#pragma once

#include <charconv>
#include <cstdint>
#include <string_view>

namespace bfs::io {

constexpr bool is_digit(char c) { return c >= '0' && c <= '9'; }

/// The length of the separator that `text` starts with, or 0. In a table of numbers, quotes,
/// page breaks and no-break spaces carry no meaning either.
inline std::size_t separator_length(std::string_view text) {
  const char c = text.front();
  if (c == ',' || c == ' ' || c == '\t' || c == ';' || c == '"' || c == '\f') return 1;
  return text.starts_with("\xC2\xA0") ? 2 : 0;
}

/// Removes the first field from a row of numbers and returns it; empty when none is left.
inline std::string_view take_field(std::string_view& row) {
  while (!row.empty() && separator_length(row) != 0) row.remove_prefix(separator_length(row));
  const char* const start = row.data();
  while (!row.empty() && (is_digit(row.front()) || separator_length(row) == 0)) {
    row.remove_prefix(1);
  }
  return {start, row.data()};
}

enum class Parsed : std::uint8_t { integer, overflow, other };

/// Also takes "+5", and "5.0" as data frames write it; not "5.000", which can mean 5000.
inline Parsed parse_integer(std::string_view field, std::int64_t& value) {
  if (field.size() > 1 && field[0] == '+' && is_digit(field[1])) field.remove_prefix(1);
  const char* const last = field.data() + field.size();
  const auto [end, error] = std::from_chars(field.data(), last, value);
  const std::string_view rest(end, last);
  if (error == std::errc::invalid_argument || !(rest.empty() || rest == ".0" || rest == ".00")) {
    return Parsed::other;
  }
  return error == std::errc{} ? Parsed::integer : Parsed::overflow;
}

}  // namespace bfs::io
