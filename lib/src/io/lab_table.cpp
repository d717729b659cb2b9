#include "io/lab_table.hpp"

#include <fmt/format.h>

#include "io/fields.hpp"

namespace bfs::io {
namespace {

bool starts_like_number(std::string_view field) {
  const std::size_t sign = field.find_first_not_of("+-.");
  return sign != std::string_view::npos && is_digit(field[sign]);
}

/// Above the count, any line with a word is a title. Below it a heading must hold no number, so
/// that a row with one bad value is reported, not skipped.
bool is_heading(std::string_view line, bool above_count) {
  if (line.starts_with('#')) return true;
  bool has_word = false;
  bool has_number = false;
  for (auto field = take_field(line); !field.empty(); field = take_field(line)) {
    (starts_like_number(field) ? has_number : has_word) = true;
  }
  return has_word && (above_count || !has_number);
}

}  // namespace

LabTable::LabTable(const std::string& path, std::size_t columns)
    : scanner_(path), columns_(columns) {
  for (std::string_view line; scanner_.next_line(line);) {
    if (skip_heading(line)) continue;
    const std::size_t found = parse(line);
    if (found == 0) continue;
    if (found != 1 || values_[0] < 0) {
      scanner_.fail(fmt::format("expected the number of rows, found {}", quote(line)));
    }
    declared_rows_ = static_cast<std::uint64_t>(values_[0]);
    count_line_ = row_line_ = scanner_.line_number();
    return;
  }
  scanner_.fail("the file has no data; it must start with the number of rows" + skipped_heading_);
}

bool LabTable::next_row() {
  const bool is_plain = columns_ == 1 ? take_plain_row<1>() : take_plain_row<kNodeColumns>();
  if (is_plain || take_any_row()) {
    row_line_ = scanner_.line_number();
    if (++rows_ <= declared_rows_ || !checks_count_) return true;
  }
  check_count();
  return false;
}

void LabTable::check_count() {
  for (std::string_view line; scanner_.next_line(line);) rows_ += take_field(line).empty() ? 0 : 1;
  if (rows_ != declared_rows_ && checks_count_) {
    fail_at_count(fmt::format("the count is {}, but {} rows follow it{}", declared_rows_, rows_,
                              skipped_heading_));
  }
}

/// The quick way through a row as programs write it: short integers and single commas.
template <std::size_t kColumns>
bool LabTable::take_plain_row() {
  const std::string_view lines = scanner_.peek_lines();
  if (lines.empty()) return false;
  const char* at = lines.data();
#pragma GCC unroll 4
  for (std::size_t column = 0; column < kColumns; ++column) {
    const bool negative = *at == '-';
    at += negative ? 1 : 0;
    const char* const first_digit = at;
    const std::uint64_t value = take_digits(at);
    if (at == first_digit || at - first_digit > kSafeDigits) return false;
    values_[column] = static_cast<std::int64_t>(negative ? 0 - value : value);
    if (column + 1 < kColumns && *at++ != ',') return false;
  }
  if (*at == '\r') ++at;
  if (*at++ != '\n') return false;
  scanner_.skip_line(static_cast<std::size_t>(at - lines.data()));
  return true;
}

/// False at the end of the file.
bool LabTable::take_any_row() {
  for (std::string_view line; scanner_.next_line(line);) {
    if (rows_ == 0 && skip_heading(line)) continue;
    const std::size_t found = parse(line);
    if (found == columns_) return true;
    if (found == 0) continue;
    scanner_.fail(fmt::format("expected {} in the row, found {}{}",
                              columns_ == 1 ? "1 value" : "4 values (visited,gate,input,output)",
                              found,
                              rows_ == 0 && (found == 1 || found == kNodeColumns)
                                  ? "; only input3 has 4 columns, so are the arguments swapped?"
                                  : ""));
  }
  return false;
}

/// Returns the number of values in the line, and keeps the first few.
std::size_t LabTable::parse(std::string_view line) {
  std::size_t found = 0;
  for (auto field = take_field(line); !field.empty(); field = take_field(line), ++found) {
    std::int64_t value = 0;
    const Parsed parsed = parse_integer(field, value);
    if (parsed == Parsed::overflow) scanner_.fail(quote(field) + " is too large");
    if (parsed == Parsed::other) scanner_.fail(quote(field) + " is not a whole number");
    if (found < values_.size()) values_[found] = value;
  }
  return found;
}

bool LabTable::skip_heading(std::string_view line) {
  if (!is_heading(line, count_line_ == 0)) return false;
  skipped_heading_ =
      fmt::format(" (line {}, {}, was read as a heading)", scanner_.line_number(), quote(line));
  return true;
}

}  // namespace bfs::io
