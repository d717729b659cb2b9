#pragma once

#include <string>
#include <string_view>

#include "base/integers.hpp"

namespace bfs::io {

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

inline std::string lowercase(std::string_view text) {
  std::string lower(text);
  for (char& c : lower) c = c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
  return lower;
}

}  // namespace bfs::io
