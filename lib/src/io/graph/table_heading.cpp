// Which of a table's first rows are titles or a heading, and which columns they name.

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "io/fields.hpp"
#include "io/graph/table_rule.hpp"

namespace bfs::io {
namespace {

constexpr std::size_t kUsualTitles = 4;
constexpr std::size_t kMostTitles = 32;

int integer_ids(const TableRow& row, TableColumns columns) {
  return (plain_integer(row.cell(columns.from)) ? 1 : 0) +
         (plain_integer(row.cell(columns.to)) ? 1 : 0);
}

/// Whether a name in the first row comes again below it, digits aside. Titles do not chain up so.
bool recurs(TableRows rows, TableColumns columns) {
  const auto stems = [&](const TableRow& row) {
    std::array ids{row.cell(columns.from), row.cell(columns.to)};
    for (std::string& id : ids) std::erase_if(id, is_digit);
    return ids;
  };
  const auto is_own = [own = stems(rows[0])](const std::string& stem) {
    return !stem.empty() && (stem == own[0] || stem == own[1]);
  };
  return std::ranges::any_of(rows, [&](const TableRow& row) {
    return row != rows[0] && std::ranges::any_of(stems(row), is_own);
  });
}

/// From 0. Nothing if `name` is a heading that this row lacks.
std::optional<std::size_t> given_column(const std::string& name, const Fields& row) {
  if (const std::uint64_t position = parse_count(name).value_or(0)) return position - 1;
  const auto found = std::ranges::find(row, name);
  return found == row.end() ? std::nullopt : std::optional<std::size_t>(found - row.begin());
}

/// Takes --columns, and returns the rows down to the heading if it gives one by name.
std::size_t take_given(TableRows rows, const ReadOptions& options, TableColumns& columns) {
  for (std::size_t count = 0;
       count <= (options.header == Header::absent ? 0 : std::min(rows.size(), kMostTitles));
       ++count) {
    const TableRow& heading = count == 0 ? TableRow() : rows[count - 1];
    const auto from = given_column(options.from_column, heading);
    const auto to = given_column(options.to_column, heading);
    if (!from || !to) continue;
    if (from == to) throw ReadError("--columns names one column twice");
    columns = {*from, *to, count == 0 ? Chosen::by_position : Chosen::by_name};
    return count;
  }
  throw ReadError(fmt::format(
      "no heading has the columns {} and {}; give each as it is written, or by its position from 1",
      quote(options.from_column), quote(options.to_column)));
}

void warn_of_skipped(TableRows rows, TableLayout& layout) {
  layout.warn(rows[0], rows.size() == 1
                           ? "was read as a heading; if it is an edge, use --header no"
                           : fmt::format("to line {} were skipped; start each title with #, or if "
                                         "they are edges, use --header no",
                                         rows.back().line));
}

/// The first `count` rows are titles if all below them have integers for ids.
std::size_t titles_above_integers(TableRows rows, std::size_t count, Header header,
                                  TableLayout& layout) {
  const auto is_edge = [&](const TableRow& row) { return integer_ids(row, layout.columns) == 2; };
  if (count == 0 || !std::ranges::all_of(rows.subspan(count), is_edge)) return 0;
  const bool is_plain =
      rows.size() >= count + kUsualTitles && integer_ids(rows[count - 1], layout.columns) == 0;
  if (header == Header::present ? count > 1 : !is_plain) warn_of_skipped(rows.first(count), layout);
  return count;
}

/// The rows down to a heading that names the edge, or else those above ids that are all integers.
std::size_t count_titles(TableRows rows, Header header, TableLayout& layout) {
  bool has_edges = false;
  for (std::size_t i = 0; i < std::min(rows.size(), has_edges ? kUsualTitles : kMostTitles); ++i) {
    const TableRows rest = rows.subspan(i);
    if (integer_ids(rest[0], layout.columns) == 2)
      return has_edges ? 0 : titles_above_integers(rows, i, header, layout);
    if (const auto named = named_columns(rest[0])) {
      const bool is_edge_too = recurs(rest, *named) || (rest.size() > 1 && named_columns(rest[1]));
      if (named->chosen == Chosen::by_file || !is_edge_too ||
          (header == Header::present && i == 0)) {
        if (!layout.columns.are_given()) layout.columns = *named;
        if (has_edges) warn_of_skipped(rows.first(i + 1), layout);
        return i + 1;
      }
      if (i == 0) layout.warn(rest[0], "was read as an edge; if it is a heading, use --header yes");
    }
    has_edges |= rest[0].size() == rows.back().size() && recurs(rest, layout.columns);
  }
  return 0;
}

/// Whether the first row has no id that is an integer, and a word above a number.
bool heads_numbers(TableRows rows, TableColumns columns) {
  for (std::size_t i = 0; rows.size() > 1 && i < rows[0].size(); ++i) {
    if (i != columns.from && i != columns.to && !rows[0][i].empty() && !is_number(rows[0][i]) &&
        is_number(rows[1].cell(i)))
      return integer_ids(rows[0], columns) == 0;
  }
  return false;
}

/// Such as start_time, started_at or valid_from, for the marks "start" and "from".
bool is_quantity(const std::string& word, const std::string& mark) {
  constexpr std::array kQuantities{"time", "date", "year", "edat", "valid", "lat", "lon", "lng"};
  return std::ranges::any_of(kQuantities, [&](const char* quantity) {
    return word.find(mark + quantity) < word.size() || word.find(quantity + mark) < word.size();
  });
}

}  // namespace

std::string column_word(const std::string& field) {
  std::string word = lowercase(field.substr(0, field.find('(')));
  std::erase_if(word,
                [](char c) { return std::string_view("_ -:.").find(c) != std::string::npos; });
  for (const std::string_view filler : {"id", "name", "node", "vertex"}) {
    if (word.size() > filler.size() && word.ends_with(filler))
      word.resize(word.size() - filler.size());
  }
  return word;
}

std::optional<TableColumns> named_columns(const Fields& row) {
  // The likeliest come first. Those after the sure ones are usual names of nodes or times too.
  constexpr std::size_t kSureWords = 4;
  constexpr std::array kFrom{"source", "src", "from",    "origin", "node1",
                             "nodea",  "id1", "vertex1", "u",      "start"};
  constexpr std::array kTo{"target", "dst", "dest",    "destination", "to", "node2",
                           "nodeb",  "id2", "vertex2", "v",           "end"};
  constexpr std::size_t kMostColumns = 500;
  Fields words(std::min(row.size(), kMostColumns));
  std::ranges::transform(std::span(row).first(words.size()), words.begin(), column_word);
  std::optional<TableColumns> qualified;  // such as from_stop and to_stop
  for (std::size_t rank = 0; rank < kFrom.size(); ++rank) {
    const std::string_view mark = kFrom.at(rank);
    for (std::size_t from = 0; from < words.size(); ++from) {
      const std::string& word = words[from];
      if (word.find(mark) == std::string::npos || is_quantity(word, kFrom.at(rank))) continue;
      for (const char* const other : kTo) {
        const auto found = std::ranges::find(
            words, std::string(word).replace(word.find(mark), mark.size(), other));
        if (found == words.end()) continue;
        const auto to = static_cast<std::size_t>(found - words.begin());
        if (word == mark)
          return {{from, to, rank < kSureWords ? Chosen::by_file : Chosen::by_hint}};
        if (!qualified && mark.size() > 1) qualified = {from, to, Chosen::by_hint};
      }
    }
  }
  return qualified;
}

std::size_t read_heading(std::span<TableRow> all, const ReadOptions& options, TableLayout& layout) {
  std::size_t lone = 0;  // rows of one field
  for (; lone < std::min(all.size(), kMostTitles) && all[lone].size() < 2; ++lone)
    layout.lone_count = parse_count(all[lone].cell(0)).value_or(layout.lone_count);
  const std::span rows = all.subspan(lone);
  const bool is_given = !options.from_column.empty();
  const bool may_head = options.header != Header::absent && !rows.empty();

  // R and pandas can write a column of row numbers with no heading over it.
  const auto is_longer = [&](const Fields& row) { return row.size() == rows[0].size() + 1; };
  if (may_head && rows.size() > 2 && std::ranges::none_of(rows[0], is_number) &&
      std::ranges::all_of(rows.subspan(1), is_longer) && counts_rows(rows.subspan(1), 0)) {
    rows[0].insert(rows[0].begin(), "");
    if (!parse_count(options.from_column))
      layout.warn(rows[0],
                  "is one field short, so the first column was read as row numbers; give the "
                  "edge's positions with --columns FROM,TO");
  }
  const bool has_index =
      may_head && rows[0].size() > 2 && rows[0][0].empty() && !rows.back().cell(0).empty();
  if (has_index) layout.columns = {1, 2};

  std::size_t count = is_given ? take_given(rows, options, layout.columns) : 0;
  if (count == 0 && may_head) count = count_titles(rows, options.header, layout);
  if (count == 0 && may_head &&
      (has_index || options.header == Header::present || heads_numbers(rows, layout.columns)))
    count = 1;
  if (count == 0 && may_head && layout.warnings.empty()) layout.unheaded_line = rows[0].line;
  if (count > 0) layout.heading = rows[count - 1];

  if (lone + count > kUsualTitles && layout.warnings.empty())
    warn_of_skipped(all.first(lone + count), layout);
  return lone + count;
}

}  // namespace bfs::io
