// The top of an edge list: what the file and the user say of it, and then the rule for the rest.

#include "io/graph/edge_list_layout.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <optional>
#include <span>

#include "io/fields.hpp"
#include "io/graph/table_rule.hpp"

namespace bfs::io {
namespace {

constexpr std::size_t kSampleRows = 200;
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

Sample take_sample(TextScanner& scanner, char delimiter, EdgeListLayout& layout) {
  Sample sample;
  std::vector<std::string_view> rows;
  std::uint64_t number = scanner.line_number();
  for (std::string_view text = scanner.sample(); !text.empty() && rows.size() < kSampleRows;) {
    const std::string_view line = take_line(text);
    ++number;
    if (holds_no_edge(line)) continue;
    rows.push_back(line);
    sample.lines.push_back(number);
  }
  layout.delimiter = delimiter != 0 ? delimiter : detect_delimiter(rows);
  for (const std::string_view row : rows) {
    // NetworkX's attributes and a comment at the end are no columns.
    const std::size_t note = layout.delimiter == kBlanks && row.find('"') == std::string_view::npos
                                 ? std::min(row.find(" {"), row.find(" # "))
                                 : row.size();
    split_row(row.substr(0, note), layout.delimiter, sample.rows.emplace_back());
    sample.has_attributes |= layout.delimiter == kBlanks && row.ends_with('}');
  }
  return sample;
}

/// Returns how many rows are titles or a heading.
std::size_t take_given_columns(const TextScanner& scanner, Sample sample,
                               const ReadOptions& options, EdgeListLayout& layout) {
  const std::size_t top =
      options.header == Header::absent ? 0 : std::min(sample.rows.size(), kMostHeadingRows);
  std::size_t headings = 0;
  const auto column_of = [&](const std::string& name) {
    if (const auto position = parse_count(name); position > 0U)
      return static_cast<std::size_t>(*position - 1);
    for (std::size_t i = 0; i < top; ++i) {
      const auto found = std::ranges::find(sample.rows[i], name);
      if (found == sample.rows[i].end()) continue;
      headings = i + 1;
      const bool is_short = is_one_short(sample.rows[i], std::span(sample.rows).subspan(headings));
      return static_cast<std::size_t>(found - sample.rows[i].begin()) + (is_short ? 1 : 0);
    }
    scanner.fail_at(
        sample.lines.empty() ? 1 : sample.lines[0],
        fmt::format("no column is headed {}; give a heading as it is written, or a position from 1",
                    quote(name)));
  };
  layout.from_column = column_of(options.from_column);
  layout.to_column = column_of(options.to_column);
  if (layout.from_column == layout.to_column) throw ReadError("--columns names one column twice");
  if (headings > 0) return headings;

  for (Fields& row : sample.rows) {
    if (row.size() < 2) continue;
    row.resize(std::max({row.size(), layout.from_column + 1, layout.to_column + 1}));
    row.insert(row.begin(), {row[layout.from_column], row[layout.to_column]});
  }
  EdgeListLayout unused;
  return count_heading_rows(scanner, sample, options.header, unused);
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
      layout.skip_row_numbers();
      layout.warnings.emplace_back(
          "the heading is one field short, so the first column was read as row numbers; --columns "
          "FROM,TO settles it");
    }
  }
  const auto type = static_cast<std::size_t>(
      std::ranges::find(layout.heading, "type", column_word) - layout.heading.begin());
  const auto states_direction = [&](const Fields& row) {
    return type < std::min(row.size(), layout.heading.size()) &&
           lowercase(row[type]).ends_with("directed");
  };
  if (std::ranges::any_of(rows, states_direction)) layout.type_column = type;
}

}  // namespace

EdgeListLayout read_layout(TextScanner& scanner, const ReadOptions& options) {
  if (options.from_column.empty() != options.to_column.empty())
    throw ReadError("give both columns or neither");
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
  if (!is_given && !rows.empty()) {
    const std::uint64_t first = sample.lines[headings];
    const std::string look =
        weigh_evidence({{rows.begin(), rows.end()}, {first}, sample.has_attributes}, layout);
    if (!look.empty() && options.format != GraphFormat::edge_list) {
      scanner.fail_at(first, "this looks like " + look +
                                 "; if it is an edge list, give --columns and --delimiter");
    }
  }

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
