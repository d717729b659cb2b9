#pragma once

#include <charconv>
#include <cstdint>
#include <optional>
#include <string>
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
  const std::string_view start = row;
  while (!row.empty() && (is_digit(row.front()) || separator_length(row) == 0)) {
    row.remove_prefix(1);
  }
  return start.substr(0, start.size() - row.size());
}

inline std::size_t count_fields(std::string_view row) {
  std::size_t count = 0;
  while (!take_field(row).empty()) ++count;
  return count;
}

/// The integer that `text` spells, as digits after an optional minus; nothing if it spells none.
/// It takes "+5", "05", and "5.0" or "5.0e+00" as numeric tools write them. It does not take
/// "5.000", which can mean 5000, or "1.2E+11", which a spreadsheet has rounded.
std::optional<std::string> plain_integer(std::string_view text);

enum class Parsed : std::uint8_t { integer, overflow, other };

/// Takes the spellings that plain_integer() does.
inline Parsed parse_integer(std::string_view field, std::int64_t& value) {
  const auto parse_whole = [&](std::string_view text) {
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
    return error == std::errc{} && end == text.data() + text.size();
  };
  if (parse_whole(field)) return Parsed::integer;
  const std::optional<std::string> plain = plain_integer(field);
  if (!plain) return Parsed::other;
  return parse_whole(*plain) ? Parsed::integer : Parsed::overflow;
}

}  // namespace bfs::io
