// Which format a text is in, and what separates its fields.

#include <algorithm>
#include <array>
#include <set>
#include <utility>

#include "io/fields.hpp"
#include "io/graph/delimited_row.hpp"
#include "io/graph/formats.hpp"

namespace bfs::io {
namespace {

/// How many values the rows of integers have, the first row aside.
std::set<std::size_t> row_widths(std::string_view sample) {
  std::set<std::size_t> widths;
  for (bool is_first = true; !sample.empty();) {
    const std::string_view line = take_line(sample);
    if (holds_no_edge(line) || line.find_first_not_of("0123456789 \t") < line.size()) continue;
    if (!std::exchange(is_first, false)) widths.insert(count_fields(line));
  }
  return widths;
}

/// The row with a letter for each mark that stands in quotes, where it separates nothing.
std::string without_quoted_marks(std::string_view text) {
  const auto is_mark = [](char c) {
    return std::string_view("\t,;| ").find(c) != std::string::npos;
  };
  std::string row(text);
  for (auto open = row.begin(); (open = std::find(open, row.end(), '"')) != row.end(); ++open) {
    const auto close = std::find(open + 1, row.end(), '"');
    if (close == row.end() || (open != row.begin() && !is_mark(open[-1]) && open[-1] != '"'))
      continue;
    std::replace_if(open, close, is_mark, 'x');
    open = close;
  }
  return row;
}

/// The delimiter that splits a row most plausibly.
char delimiter_of(std::string_view row) {
  row = row.substr(0, row.find(" {"));  // NetworkX's attributes
  Fields ids;
  const auto splits = [&](char mark) { return split_row(row, mark, ids) && ids.size() >= 2; };
  for (const char mark : {'\t', ';', '|'}) {
    if (splits(mark) && is_grouped_number(ids[0]) && is_grouped_number(ids[1])) return mark;
  }
  for (const char mark : {'\t', ',', ';', '|', kBlanks}) {
    if (splits(mark) && plain_integer(ids[0]) && plain_integer(ids[1])) return mark;
  }
  for (const char mark : {'\t', ';', '|', ','}) {  // a comma also stands in names and decimals
    if (splits(mark)) return mark;
  }
  return kBlanks;
}

}  // namespace

char detect_delimiter(std::span<const std::string_view> rows) {
  // A file that uses a delimiter has it in every row; other marks come and go with the names.
  const auto score = [&](char mark) {
    unsigned points = 0;
    Fields fields;
    for (const std::string_view text : rows) {
      const std::string row = without_quoted_marks(text);
      if (!split_row(row, mark, fields) || fields.size() < 2) continue;
      points += mark == delimiter_of(row) ? 3 : 2;
    }
    return points;
  };
  return std::ranges::max(std::array{'\t', ',', ';', '|', kBlanks}, {}, score);
}

GraphFormat detect_text_format(TextScanner& scanner, GraphFormat named) {
  const std::string_view sample = scanner.sample();
  if (has_matrix_market_banner(sample)) return GraphFormat::matrix_market;
  if (has_dimacs_problem_line(sample)) return GraphFormat::dimacs;

  const MetisFit fit = metis_fit(sample, scanner.sample_is_whole());
  const std::set<std::size_t> widths = row_widths(sample);
  const std::size_t most = widths.empty() ? 2 : *widths.rbegin();
  const bool is_even = widths.size() <= 1 && most >= 2;
  const bool may_be_metis = fit != MetisFit::no && named != GraphFormat::edge_list;
  if (named == GraphFormat::metis && (may_be_metis || !is_even)) return named;
  if (!is_even && (fit == MetisFit::likely || (may_be_metis && most > 2)))
    return GraphFormat::metis;
  if (may_be_metis && fit == MetisFit::likely) {
    scanner.fail_at(1,
                    "this is valid both as METIS and as an edge list; choose with --format metis "
                    "or --format edges");
  }
  // Comments alone fill the sample, or arcs have lost their problem line.
  const bool starts_like_dimacs = sample.starts_with("c") || sample.starts_with("a ");
  return named == GraphFormat::dimacs && starts_like_dimacs ? named : GraphFormat::edge_list;
}

}  // namespace bfs::io
