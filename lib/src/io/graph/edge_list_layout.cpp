#include "io/graph/edge_list_layout.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <optional>
#include <set>
#include <span>

#include "io/fields.hpp"
#include "io/graph/delimited_row.hpp"
#include "io/graph/text_graph.hpp"

namespace bfs::io {
namespace {

using Fields = std::vector<std::string>;

constexpr std::size_t kSampleRows = 200;
constexpr std::size_t kMostHeadingRows = 4;
constexpr std::size_t kShortestStatement = std::string_view("%sym").size();

/// SNAP, KONECT and Network Repository state direction and size in comments.
void read_comment(const TextScanner& scanner, std::string_view line, bool& is_konect,
                  EdgeListLayout& layout) {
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
    is_konect = has_percent;
    layout.undirected = first == "sym" || first == "undirected";
    layout.direction_reason = fmt::format("the file says {}", first);
  } else if (first == "nodes:" && text.find("edges:") != std::string::npos) {
    rest = std::string_view(text).substr(text.find("edges:") + 6);
    declare(take_field(rest));
  } else if (has_percent && parse_count(first) && count_fields(text) == 3) {
    const std::string_view second = take_field(rest);
    if (is_konect || first == second) declare(is_konect ? first : take_field(rest));
  }
}

/// The column of the first of `words` that the row has.
std::optional<std::size_t> find_column(const Fields& row,
                                       std::initializer_list<std::string_view> words) {
  for (const std::string_view word : words) {
    const auto found = std::ranges::find(row, word, column_word);
    if (found != row.end()) return static_cast<std::size_t>(found - row.begin());
  }
  return std::nullopt;
}

std::size_t integer_ids(const Fields& row) {
  return (!row.empty() && plain_integer(row[0]) ? 1 : 0) +
         (row.size() > 1 && plain_integer(row[1]) ? 1 : 0);
}

bool looks_numeric(const std::string& field) {
  return !field.empty() && field.find_first_not_of("0123456789+-.,eE") == std::string::npos;
}

/// Words above a column of numbers.
bool heads_numbers(const Fields& row, const Fields& below) {
  for (std::size_t column = 2; column < std::min(row.size(), below.size()); ++column) {
    if (!row[column].empty() && !looks_numeric(row[column]) && looks_numeric(below[column])) {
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

struct Sample {
  std::vector<Fields> rows;
  std::vector<std::uint64_t> lines;
};

Sample take_sample(TextScanner& scanner, EdgeListLayout& layout) {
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
  layout.delimiter = detect_delimiter(rows);
  for (const std::string_view row : rows)
    split_row(row, layout.delimiter, sample.rows.emplace_back());
  return sample;
}

/// How many of the sample's rows are titles, a count or a heading.
std::size_t count_heading_rows(const TextScanner& scanner, const Sample& sample, Header header,
                               EdgeListLayout& layout) {
  const std::vector<Fields>& rows = sample.rows;
  const std::size_t top = std::min(rows.size(), kMostHeadingRows);
  std::size_t first = 0;
  while (first < top && rows[first].size() < 2) ++first;
  if (header == Header::absent || first == rows.size()) return first;

  for (std::size_t i = first; i < top && integer_ids(rows[i]) < 2; ++i) {
    if (take_columns(rows[i], layout)) return i + 1;
  }
  const bool has_index_column = rows[first].size() > 2 && rows[first][0].empty();  // from pandas
  if (has_index_column) {
    layout.from_column = 1;
    layout.to_column = 2;
  }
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
      if (rows.size() - above < kMostHeadingRows) {
        layout.warnings.push_back(fmt::format(
            "line {} was read as a heading; if it is an edge, use --header no", sample.lines[i]));
      }
    }
    if (above == first) layout.unheaded_line = sample.lines[first];
    return above;
  }
  if (first + 1 < rows.size() && heads_numbers(rows[first], rows[first + 1])) return first + 1;
  if (integer_ids(rows[first]) == 0) layout.unheaded_line = sample.lines[first];
  return first;
}

}  // namespace

std::string column_word(const std::string& field) {
  std::string word = lowercase(field);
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
  return true;
}

EdgeListLayout read_layout(TextScanner& scanner, Header header) {
  EdgeListLayout layout;
  bool is_konect = false;
  std::string_view line;
  const auto skip_comments = [&] {
    for (std::string_view next = scanner.peek_lines();
         !next.empty() && holds_no_edge(take_line(next)); next = scanner.peek_lines()) {
      scanner.next_line(line);
      if (line.size() >= kShortestStatement) read_comment(scanner, line, is_konect, layout);
    }
  };
  skip_comments();
  const Sample sample = take_sample(scanner, layout);
  const std::size_t headings = count_heading_rows(scanner, sample, header, layout);
  for (std::size_t i = 0; i < headings; ++i) {
    if (sample.rows[i].size() == 1)
      layout.lone_count = parse_count(sample.rows[i][0]).value_or(layout.lone_count);
    scanner.next_line(line);
    skip_comments();
  }
  return layout;
}

}  // namespace bfs::io
