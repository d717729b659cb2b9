#include "io/graph/delimited_row.hpp"

#include <algorithm>

#include "io/fields.hpp"

namespace bfs::io {
namespace {

constexpr std::string_view kNoBreakSpace = "\xC2\xA0";

std::size_t blank_length(std::string_view text) {
  if (text.starts_with(kNoBreakSpace)) return kNoBreakSpace.size();
  return text.starts_with(' ') || text.starts_with('\t') || text.starts_with('\f') ? 1 : 0;
}

void skip_blanks(std::string_view& text, char delimiter) {
  while (blank_length(text) != 0 && (delimiter == kBlanks || text.front() != delimiter)) {
    text.remove_prefix(blank_length(text));
  }
}

/// `row` starts after the opening quote. Inside, a quote is doubled.
bool take_quoted(std::string_view& row, std::string& field) {
  while (true) {
    const std::size_t end = row.find('"');
    if (end == std::string_view::npos) return false;
    field.append(row.substr(0, end));
    row.remove_prefix(end + 1);
    if (!row.starts_with('"')) return true;
    field += '"';
    row.remove_prefix(1);
  }
}

/// Up to the delimiter, without the blanks before it.
void take_unquoted(std::string_view& row, char delimiter, std::string& field) {
  std::size_t kept = 0;
  std::size_t at = 0;
  while (at < row.size() && row[at] != delimiter) {
    const std::size_t blank = blank_length(row.substr(at));
    if (blank != 0 && delimiter == kBlanks) break;
    at += std::max<std::size_t>(blank, 1);
    if (blank == 0) kept = at;
  }
  field.append(row.substr(0, kept));
  row.remove_prefix(at);
}

}  // namespace

bool split_row(std::string_view row, char delimiter, Fields& fields,
               std::vector<bool>* were_quoted) {
  fields.clear();
  if (were_quoted != nullptr) were_quoted->clear();
  while (true) {
    skip_blanks(row, delimiter);
    if (row.empty()) break;
    std::string& field = fields.emplace_back();
    if (were_quoted != nullptr) were_quoted->push_back(row.front() == '"');
    if (row.front() == '"') {
      row.remove_prefix(1);
      if (!take_quoted(row, field)) return false;
    }
    take_unquoted(row, delimiter, field);
    if (row.starts_with(delimiter)) row.remove_prefix(1);
  }
  while (!fields.empty() && fields.back().empty()) fields.pop_back();
  return true;
}

bool is_number(const std::string& cell) {
  return !cell.empty() && cell.find_first_not_of("0123456789+-.,eE") == std::string::npos;
}

bool is_grouped_number(std::string_view cell) {
  for (bool is_first = true; !cell.empty(); is_first = false) {
    const std::size_t digits = std::min(cell.find_first_not_of("0123456789"), cell.size());
    if (digits == 0 || digits > 3 || (digits < 3 && !is_first)) return false;
    cell.remove_prefix(digits);
    if (cell.empty()) return true;
    cell.remove_prefix(blank_length(cell));
  }
  return false;
}

bool holds_no_edge(std::string_view row) {
  skip_blanks(row, kBlanks);
  if (row.starts_with('#') || row.starts_with('%') || row.starts_with("// ")) return true;
  return row.find_first_not_of(",;| \t\f") == std::string_view::npos ||
         (row.find(R"(""")") == std::string_view::npos && row.starts_with("\"\"") &&
          take_field(row).empty());
}

bool looks_like_name(std::string_view comment) {
  const bool is_marked = comment.size() > 1 && (comment[0] == '#' || comment[0] == '%');
  return is_marked && comment[1] != ' ' && comment[1] != comment[0];
}

std::string guarded_name(std::string_view name) {
  const std::size_t first = name.find_first_not_of(' ');
  const bool is_risky = first != std::string_view::npos &&
                        std::string_view("=+-@\t'").find(name[first]) != std::string_view::npos;
  return std::string(is_risky ? "'" : "").append(name);
}

std::string quoted_field(std::string_view text) {
  if (text.find_first_of(",;|\"#%/ \t\f\xC2") == std::string_view::npos) return std::string(text);
  std::string quoted = "\"";
  for (const char c : text) quoted.append(c == '"' ? 2 : 1, c);
  return quoted + '"';
}

}  // namespace bfs::io
