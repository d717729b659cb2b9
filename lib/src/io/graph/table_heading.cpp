// Which of a table's first rows are a heading, and which columns it names.

#include <algorithm>
#include <set>

#include "base/integers.hpp"
#include "io/graph/table_rule.hpp"

namespace bfs::io {
namespace {

std::size_t integer_ids(const Fields& row) {
  return (!row.empty() && plain_integer(row[0]) ? 1 : 0) +
         (row.size() > 1 && plain_integer(row[1]) ? 1 : 0);
}

std::optional<std::size_t> find_column(const Fields& row,
                                       std::initializer_list<std::string_view> words) {
  for (const std::string_view word : words) {
    const auto found = std::ranges::find(row, word, column_word);
    if (found != row.end()) return static_cast<std::size_t>(found - row.begin());
  }
  return std::nullopt;
}

/// Words above a column of numbers.
bool heads_numbers(const Fields& row, const Fields& below) {
  for (std::size_t column = 2; column < std::min(row.size(), below.size()); ++column) {
    if (!row[column].empty() && !is_number(row[column]) && is_number(below[column])) {
      return integer_ids(row) == 0;
    }
  }
  return false;
}

/// Titles and headings do not chain up as edges do.
bool has_repeated_name(std::span<const Fields> rows) {
  std::set<std::string> names;
  for (const Fields& row : rows) {
    if (row.size() < 2) continue;
    for (const std::string& id : std::set{row[0], row[1]}) {
      if (!plain_integer(id) && !names.insert(id).second) return true;
    }
  }
  return false;
}

/// Whether a row's first two words differ only by a number from those of the row below or above,
/// as in "node1 node2" over "node2 node3". A heading's do not.
bool is_like_others(std::span<const Fields> rows, std::size_t i) {
  const auto stems = [](Fields row) {
    row.resize(2);
    for (std::string& cell : row) std::erase_if(cell, is_digit);
    return row;
  };
  const auto is_like = [&](std::size_t other) {
    return other < rows.size() && rows[other] != rows[i] && stems(rows[other]) == stems(rows[i]);
  };
  return rows[i].size() == 2 && stems(rows[i]) != rows[i] && (is_like(i + 1) || is_like(i - 1));
}

}  // namespace

std::size_t count_heading_rows(const TextScanner& scanner, const Sample& sample, Header header,
                               EdgeListLayout& layout) {
  const std::vector<Fields>& rows = sample.rows;
  const std::size_t top = std::min(rows.size(), kMostHeadingRows);
  std::size_t first = 0;
  while (first < top && rows[first].size() < 2) ++first;
  if (header == Header::absent || first == rows.size()) return first;

  for (std::size_t i = first; i < top && integer_ids(rows[i]) < 2; ++i) {
    if (EdgeListLayout unused;
        header != Header::present && is_like_others(rows, i) && take_columns(rows[i], unused)) {
      layout.warn(sample.lines[i], "was read as an edge; if it is a heading, use --header yes");
    } else if (take_columns(rows[i], layout)) {
      return i + 1;
    }
  }
  const bool has_index_column = rows[first].size() > 2 && rows[first][0].empty();  // from pandas
  if (has_index_column) layout.skip_row_numbers();
  if (header == Header::present || has_index_column) return first + 1;

  const auto is_integer_edge = [](const Fields& row) { return integer_ids(row) == 2; };
  const auto body = std::ranges::find_if(rows, is_integer_edge);
  const auto above = static_cast<std::size_t>(body - rows.begin());
  if (above <= top && body != rows.end() && std::all_of(body, rows.end(), is_integer_edge) &&
      !has_repeated_name({rows.begin(), body})) {
    for (std::size_t i = first; i < above; ++i) {
      if (rows[i].size() < 2) continue;
      if (integer_ids(rows[i]) == 1 && i + 1 == above && rows[i].size() == body->size()) {
        scanner.fail_at(sample.lines[i],
                        "this row could be a heading, or an edge with a name in "
                        "it; say which with --header yes or --header no");
      }
      if (rows.size() - above < kMostHeadingRows)
        layout.warn(sample.lines[i], "was read as a heading; if it is an edge, use --header no");
    }
    if (above == first) layout.unheaded_line = sample.lines[first];
    return above;
  }
  if (first + 1 < rows.size() && heads_numbers(rows[first], rows[first + 1])) return first + 1;
  if (integer_ids(rows[first]) != 1) layout.unheaded_line = sample.lines[first];
  return first;
}

std::string column_word(const std::string& field) {
  std::string word = lowercase(field.substr(0, field.find('(')));
  std::erase_if(word,
                [](char c) { return c == '_' || c == ' ' || c == '-' || c == ':' || c == '.'; });
  for (const std::string_view filler : {"id", "name", "node", "vertex"}) {
    if (word.size() > filler.size() && word.ends_with(filler))
      word.resize(word.size() - filler.size());
  }
  return word;
}

bool take_columns(const Fields& row, EdgeListLayout& layout) {
  const auto from = find_column(
      row, {"source", "src", "from", "node1", "nodea", "id1", "vertex1", "origin", "start"});
  const auto to = find_column(row, {"target", "dst", "dest", "destination", "to", "node2", "nodeb",
                                    "id2", "vertex2", "end"});
  if (!from || !to) return false;
  // "start" and "end" are usual names for nodes too.
  if (row.size() == 2 && lowercase(row[*from]) == "start") return false;
  layout.from_column = *from;
  layout.to_column = *to;
  layout.names_columns = true;
  return true;
}

}  // namespace bfs::io
