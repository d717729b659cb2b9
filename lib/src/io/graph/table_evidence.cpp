#include "io/graph/table_evidence.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "base/integers.hpp"

namespace bfs::io {
namespace {

constexpr std::size_t kUsualColumns = 4;  // from, to, weight, time
constexpr std::size_t kTellingRows = 3;   // fewer fall into any pattern by chance

template <class Test>
bool all_cells(std::span<const Fields> rows, std::size_t column, const Test& test) {
  return std::ranges::all_of(
      rows, [&](const Fields& row) { return column < row.size() && test(row[column]); });
}

std::set<std::string> values_of(const Table& table, std::size_t column) {
  std::set<std::string> values;
  for (const Fields& row : table.rows) {
    if (column < row.size()) values.insert(row[column]);
  }
  return values;
}

std::size_t shared_values(const std::set<std::string>& a, const std::set<std::string>& b) {
  return static_cast<std::size_t>(
      std::ranges::count_if(a, [&](const std::string& value) { return b.contains(value); }));
}

std::size_t most_columns(const Table& table) {
  return std::ranges::max(table.rows, {}, &Fields::size).size();
}

/// By how many ids the rows differ in width. Only cells of the ids' own kind count.
std::size_t unevenness(const Table& table) {
  const auto is_integer = [](const std::string& cell) { return plain_integer(cell).has_value(); };
  const bool has_integers = all_cells(table.rows, 0, is_integer);
  if (!table.heading.empty() && !table.is_blank_separated) return 0;
  const auto is_like_id = [&](const std::string& cell) {
    return has_integers ? is_integer(cell) : !is_number(cell);
  };
  std::set<std::size_t> widths;
  for (const Fields& row : table.rows) {
    if (std::ranges::all_of(row, is_like_id)) widths.insert(row.size());
  }
  return widths.empty() ? 0 : *widths.rbegin() - *widths.begin();
}

bool is_matrix(const Table& table) {
  const std::size_t size = table.rows.size();
  if (size < kTellingRows || most_columns(table) < kTellingRows) return false;
  const auto is_bit = [](const std::string& cell) { return parse_count(cell).value_or(2) < 2; };
  const auto has_bits = [&](const Fields& row) {
    return std::all_of(
        row.begin() + std::min(std::ssize(row), static_cast<std::ptrdiff_t>(table.from)), row.end(),
        is_bit);
  };
  if (most_columns(table) >= size && std::ranges::all_of(table.rows, has_bits)) return true;

  // With other values: the rows are labelled like the columns, or it is square and symmetric.
  bool is_labelled = table.heading.size() > size;
  bool is_symmetric = size >= kUsualColumns &&
                      all_cells(table.rows, size - 1, [](const std::string&) { return true; });
  for (std::size_t i = 0; i < size; ++i) {
    is_labelled = is_labelled && table.rows[i][0] == table.heading[i + 1];
    for (std::size_t j = 0; j < i; ++j)
      is_symmetric = is_symmetric && table.rows[i][j] == table.rows[j][i];
  }
  return is_labelled || is_symmetric;
}

/// The two ends of edges are of one kind: both names, or both integers of about the same size.
bool are_alike(const Table& table, std::size_t a, std::size_t b) {
  constexpr int kNames = -10;
  constexpr int kFractions = -20;
  constexpr int kLikeDigits = 2;
  const auto kind_of = [&](std::size_t column) {
    int most_digits = 0;
    for (const std::string& value : values_of(table, column)) {
      const std::optional<std::string> integer = plain_integer(value);
      if (!integer) return is_number(value) ? kFractions : kNames;
      most_digits = std::max(most_digits, static_cast<int>(integer->size()));
    }
    return most_digits;
  };
  // The first rows of a file that is sorted by source have only its lowest ids.
  const int first = kind_of(a);
  const int second = kind_of(b);
  return first != kFractions && (std::abs(first - second) <= kLikeDigits ||
                                 (is_sorted_by(table.rows, a) && first > 0 && first < second));
}

bool has_cut_brackets(const std::string& cell) {
  const auto count = [&](std::string_view marks) {
    return std::ranges::count_if(cell,
                                 [&](char c) { return marks.find(c) != std::string_view::npos; });
  };
  return count("([{") != count(")]}");
}

}  // namespace

bool is_number(const std::string& cell) {
  return !cell.empty() && cell.find_first_not_of("0123456789+-.,eE") == std::string::npos;
}

bool is_sorted_by(std::span<const Fields> rows, std::size_t column) {
  return std::ranges::is_sorted(rows, {}, [&](const Fields& row) {
    return parse_count(column < row.size() ? row[column] : "");
  });
}

bool counts_rows(std::span<const Fields> rows, std::size_t column) {
  if (rows.size() < 2 || rows[0].size() <= column) return false;
  std::optional<std::uint64_t> next = parse_count(rows[0][column]);
  return next && all_cells(rows, column,
                           [&](const std::string& cell) { return parse_count(cell) == (*next)++; });
}

std::string contradiction(const Table& table) {
  const auto rows = table.rows;
  if (rows.empty()) return "";
  if (is_matrix(table)) return "an adjacency matrix";
  if (all_cells(rows, table.from, has_cut_brackets))
    return "ids in brackets, cut in half at the delimiter";
  if (all_cells(rows, table.from, [](const std::string& cell) { return cell.ends_with(':'); })) {
    return "an adjacency list, with a colon after each node";
  }
  const auto is_arrow = [](const std::string& cell) {
    return cell.find_first_not_of("-=<>") == std::string::npos;
  };
  if (most_columns(table) > 2 && all_cells(rows, table.to, is_arrow))
    return "arrows between the nodes";
  if (unevenness(table) > 1)
    return "an adjacency list, or names with blanks in them: the rows are uneven";
  if (rows.size() == 2 && table.heading.empty() && std::ranges::all_of(rows, [](const Fields& row) {
        return row.size() > kUsualColumns && std::ranges::all_of(row, [](const std::string& cell) {
                 return parse_count(cell).has_value();
               });
      })) {
    return "a row of sources above a row of targets";
  }
  return "";
}

std::string doubt(const Table& table) {
  if (table.rows.empty() || most_columns(table) <= table.to + 1) return "";
  if (unevenness(table) > 0) return "the rows are uneven, as in an adjacency list";
  const std::size_t size = table.rows.size();
  const auto from = values_of(table, table.from);
  const auto to = values_of(table, table.to);
  const auto third = values_of(table, table.to + 1);
  const bool are_apart = shared_values(from, to) == 0;
  if (size >= kTellingRows) {
    if (counts_rows(table.rows, table.from)) return "the first column counts the rows";
    if (counts_rows(table.rows, table.to) && from.size() > 1)
      return "the second column counts the rows";
    if (are_apart && from.size() == size &&
        4 * shared_values(to, third) >= std::max(to.size(), third.size())) {
      return "the first column has a new value in each row, like a record's id or time";
    }
    if (!is_sorted_by(table.rows, table.from) &&
        3 * from.size() < std::min(to.size(), third.size())) {
      return fmt::format("the first column has only {} values, like a weight", from.size());
    }
    const bool has_few = 4 * to.size() <= size && 2 * to.size() < third.size();
    if (are_apart &&
        (has_few || (to.size() < third.size() &&
                     4 * shared_values(from, third) >= std::max(from.size(), third.size())))) {
      return fmt::format("the second column has only {} values, like a relation", to.size());
    }
  }
  if (!are_alike(table, table.from, table.to)) return "they hold different kinds of value";
  if (!table.heading.empty()) return "the heading does not name a source and a target";
  if (most_columns(table) > kUsualColumns)
    return fmt::format("there are {} columns and no heading", most_columns(table));
  const auto is_word = [](const std::string& cell) { return std::ranges::none_of(cell, is_digit); };
  if (all_cells(table.rows, table.from, is_word) && all_cells(table.rows, table.to + 1, is_word) &&
      third.size() >= to.size()) {
    return "the third column holds names too";
  }
  return "";
}

}  // namespace bfs::io
