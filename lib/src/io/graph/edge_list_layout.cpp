#include "io/graph/edge_list_layout.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <optional>
#include <span>

#include "io/fields.hpp"
#include "io/graph/delimited_row.hpp"
#include "io/graph/table_heading.hpp"
#include "io/graph/text_graph.hpp"

namespace bfs::io {
namespace {

constexpr std::size_t kShortestStatement = std::string_view("%sym").size();

/// SNAP, KONECT and Network Repository state direction and size in comments.
void read_comment(const TextScanner& scanner, std::string_view line, EdgeListLayout& layout) {
  const std::string text =
      lowercase(line.substr(std::min(line.find_first_not_of("#% \t"), line.size())));
  std::string_view rest = text;
  const std::string_view first = take_field(rest);
  const bool has_percent = line.find('%') < line.find_first_not_of("% \t");
  const auto declare = [&](std::string_view count) {
    if (const auto edges = parse_count(count)) {
      layout.declared_edges = *edges;
      layout.declared_line = scanner.line_number();
    }
  };
  if (has_percent && first == "bip") {
    scanner.fail(
        "this KONECT network is bipartite: its two columns number different sets of "
        "nodes. Give them distinct ids and remove this line");
  }
  if ((has_percent && (first == "sym" || first == "asym")) || text.starts_with("directed graph") ||
      text.starts_with("undirected graph")) {
    layout.is_konect = has_percent;
    layout.has_removals = has_percent && take_field(rest) == "dynamic";
    layout.undirected = first == "sym" || first == "undirected";
    layout.direction_reason = fmt::format("the file says {}", first);
  } else if (first == "nodes:" && text.find("edges:") != std::string::npos) {
    rest = std::string_view(text).substr(text.find("edges:") + 6);
    declare(take_field(rest));
  } else if (has_percent && parse_count(first) && count_fields(text) == 3) {
    const std::string_view second = take_field(rest);
    if (layout.is_konect || first == second) declare(layout.is_konect ? first : take_field(rest));
  }
}

/// pandas heads unnamed columns 0, 1, 2. A sorted list of integers starts with 0,1 by right.
bool starts_like_pandas(std::span<const Fields> rows, char delimiter) {
  for (std::size_t column = 0; column < rows[0].size(); ++column) {
    if (rows[0][column] != std::to_string(column)) return false;
  }
  if (rows.size() < 2) return false;
  return integer_ids(rows[1]) == 0 ||
         (delimiter == ',' && (rows[0].size() > 2 || !is_sorted_by(rows, 0)));
}

/// Refuses a table that cannot be an edge list, and warns of one whose columns are in doubt.
void weigh_evidence(const TextScanner& scanner, const Sample& sample, std::size_t headings,
                    bool may_refuse, EdgeListLayout& layout) {
  std::vector<Fields> rows(sample.rows.begin() + static_cast<std::ptrdiff_t>(headings),
                           sample.rows.end());
  // The parser refuses these, but not if attributes stand in for the second id.
  const bool has_lone_ids =
      std::erase_if(rows, [](const Fields& row) { return row.size() < 2; }) > 0;
  if (rows.empty() || layout.is_konect) return;
  const std::uint64_t line = sample.lines[headings];
  if (layout.names_columns) {
    if (layout.heading.size() >= rows[0].size() || sample.has_attributes) return;
    layout.warnings.push_back(fmt::format(
        "line {} has more fields than the heading; if the first is a row's name, use --columns",
        line));
    return;
  }
  const std::size_t width = std::ranges::max(rows, {}, &Fields::size).size();
  const Table table{layout.heading, rows, layout.from_column, layout.to_column,
                    layout.delimiter == kBlanks};
  std::string look = contradiction(table);
  if (look.empty() && sample.has_attributes && width > 2) look = "names with blanks in them";
  if (sample.has_attributes && has_lone_ids) look = "a multi-line adjacency list";
  if (!look.empty() && may_refuse) {
    scanner.fail_at(
        line,
        fmt::format("this looks like {}; if it is an edge list, give --columns and --delimiter",
                    look));
  }
  if (const std::string cause = doubt(table); !cause.empty()) {
    layout.warnings.push_back(
        fmt::format("columns {} and {} were read as the edge, but {}; --columns FROM,TO settles it",
                    table.from + 1, table.to + 1, cause));
  }
  if (layout.heading.empty() && starts_like_pandas(rows, layout.delimiter)) {
    layout.warnings.push_back(fmt::format(
        "line {} was read as an edge; if it is pandas' default heading, use --header yes", line));
  }
}

/// The last comment above the rows may be their heading, or the first of them.
void weigh_comment(std::string_view comment, std::size_t width, EdgeListLayout& layout) {
  Fields words;
  split_row(comment.substr(std::min(comment.size(), comment.find_first_not_of("#% "))),
            layout.delimiter, words);
  if (words.size() != width) return;
  if (take_columns(words, layout)) {
    layout.heading = words;
  } else if (layout.delimiter != kBlanks && looks_like_name(comment)) {
    layout.comments_like_rows = 1;
  }
}

/// Lines the heading up with the rows, and finds Gephi's Type in it.
void fit_heading(std::span<const Fields> rows, bool are_columns_given, EdgeListLayout& layout) {
  if (is_one_short(layout.heading, rows)) {
    layout.heading.insert(layout.heading.begin(), "");
    if (!are_columns_given) {
      ++layout.from_column;
      ++layout.to_column;
      layout.warnings.emplace_back(
          "the heading is one field short, so the first column was read as row numbers; --columns "
          "FROM,TO settles it");
    }
  }
  const std::optional<std::size_t> type = find_column(layout.heading, {"type"});
  const auto states_direction = [&](const Fields& row) {
    return type && *type < row.size() && lowercase(row[*type]).ends_with("directed");
  };
  if (std::ranges::any_of(rows, states_direction)) layout.type_column = type;
}

}  // namespace

EdgeListLayout read_layout(TextScanner& scanner, const ReadOptions& options) {
  EdgeListLayout layout;
  std::string_view line;
  std::string last_comment;
  bool is_below_heading = false;
  const auto skip_comments = [&] {
    for (std::string_view next = scanner.peek_lines();
         !next.empty() && holds_no_edge(take_line(next)); next = scanner.peek_lines()) {
      scanner.next_line(line);
      if (line.size() < kShortestStatement) continue;
      read_comment(scanner, line, layout);
      last_comment = line;
      layout.comments_like_rows += is_below_heading && looks_like_name(line) ? 1 : 0;
    }
  };
  skip_comments();
  const Sample sample = take_sample(scanner, options.delimiter, layout);
  const bool is_given = !options.from_column.empty();
  const std::size_t headings = is_given
                                   ? take_given_columns(scanner, sample, options, layout)
                                   : count_heading_rows(scanner, sample, options.header, layout);
  const auto rows = std::span(sample.rows).subspan(headings);

  if (headings > 0 && sample.rows[headings - 1].size() >= 2)
    layout.heading = sample.rows[headings - 1];
  if (headings == 0 && !is_given && !rows.empty())
    weigh_comment(last_comment, rows[0].size(), layout);
  if (!layout.heading.empty()) fit_heading(rows, is_given, layout);
  layout.has_removals &= !is_given;
  if (!is_given)
    weigh_evidence(scanner, sample, headings, options.format != GraphFormat::edge_list, layout);

  for (std::size_t i = 0; i < headings; ++i) {
    if (i > 0) skip_comments();
    if (sample.rows[i].size() == 1)
      layout.lone_count = parse_count(sample.rows[i][0]).value_or(layout.lone_count);
    scanner.next_line(line);
  }
  is_below_heading = true;
  skip_comments();
  return layout;
}

}  // namespace bfs::io
