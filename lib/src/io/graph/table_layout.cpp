// The top of an edge list: its comments, a sample of its rows, and whether they can be edges.

#include <fmt/format.h>

#include <algorithm>

#include "io/fields.hpp"
#include "io/graph/table_rule.hpp"

namespace bfs::io {
namespace {

constexpr std::size_t kSampleRows = 2000;  // for ids to meet again in two columns
constexpr std::size_t kFormRows = 200;     // to tell the delimiter, the heading and the shape by

/// Consumes the lines up to `last`, and the comments below them. One that may be a row is left to
/// the parser. Returns the last comment.
std::string skip_top(TextScanner& scanner, std::uint64_t last, TableLayout& layout) {
  std::string comment;
  for (std::string_view rest; !(rest = scanner.peek_lines()).empty();) {
    std::string_view line = take_line(rest);
    const bool is_comment = holds_no_edge(line);
    if (scanner.line_number() >= last && (!is_comment || (last > 0 && looks_like_name(line))))
      break;
    scanner.next_line(line);
    if (is_comment && line.find_first_of("#%") != std::string_view::npos)
      layout.stated.read(scanner, comment = line);
  }
  return comment;
}

void take_sample(TextScanner& scanner, char delimiter, TableLayout& layout) {
  std::vector<std::string_view> lines;
  std::uint64_t number = scanner.line_number();
  for (std::string_view text = scanner.sample(); !text.empty() && lines.size() < kSampleRows;) {
    const std::string_view line = take_line(text);
    ++number;
    if (holds_no_edge(line)) continue;
    lines.push_back(line);
    layout.sample.push_back({{}, number});
  }
  const auto first_lines = std::span(lines).first(std::min(lines.size(), kFormRows));
  layout.delimiter = delimiter != 0 ? delimiter : detect_delimiter(first_lines);
  for (std::size_t i = 0; i < lines.size(); ++i) {
    // NetworkX's attributes and a comment at the end are no columns.
    std::string_view line = lines[i];
    layout.has_attributes |= layout.delimiter == kBlanks && line.ends_with('}');
    if (layout.delimiter == kBlanks && line.find('"') == std::string_view::npos)
      line = line.substr(0, std::min(line.find(" {"), line.find(" # ")));
    split_row(line, layout.delimiter, layout.sample[i]);
  }
}

/// The last comment above the rows may be their heading, or the first of them.
void weigh_comment(std::string_view comment, TableLayout& layout) {
  Fields words;
  split_row(comment.substr(std::min(comment.size(), comment.find_first_not_of("#% "))),
            layout.delimiter, words);
  if (words.size() != layout.sample[0].size()) return;
  if (const auto named = named_columns(words)) {
    if (!layout.columns.are_given()) layout.columns = *named;
    layout.heading = words;
  } else if (layout.delimiter != kBlanks && looks_like_name(comment)) {
    layout.warnings.push_back(
        fmt::format("{}, above line {}, was read as a comment; if it is a row, quote its first id",
                    quote(comment), layout.sample[0].line));
  }
}

/// Whether the heading may stand over other columns than it names, as after a name with a blank.
bool may_be_shifted(const TableLayout& layout) {
  const std::size_t width = layout.sample[0].size();
  if (layout.heading.size() > width)
    return layout.delimiter == kBlanks && layout.columns.from + layout.columns.to > 1;
  return !layout.heading.empty() && layout.heading.size() < width && !layout.has_attributes;
}

}  // namespace

TableLayout read_layout(TextScanner& scanner, const ReadOptions& options) {
  if (options.from_column.empty() != options.to_column.empty())
    throw ReadError("give both columns or neither");
  TableLayout layout;
  const std::string last_comment = skip_top(scanner, 0, layout);
  if (layout.stated.is_konect) layout.columns.chosen = Chosen::by_file;
  take_sample(scanner, options.delimiter, layout);
  std::vector<TableRow>& sample = layout.sample;
  const auto first_rows = [&] {
    return std::span(sample).first(std::min(sample.size(), kFormRows));
  };
  const std::size_t headings = read_heading(first_rows(), options, layout);
  if (headings > 0) skip_top(scanner, sample[headings - 1].line, layout);
  const bool has_format = options.format == GraphFormat::edge_list;
  layout.is_insisted_on = has_format || layout.columns.are_given();
  sample.erase(sample.begin(), sample.begin() + static_cast<std::ptrdiff_t>(headings));
  if (sample.empty()) return layout;
  if (headings == 0) weigh_comment(last_comment, layout);

  const Fields& heading = layout.heading;
  for (std::size_t i = 0; i < heading.size(); ++i) {
    const auto has_direction = [&](const TableRow& row) {
      return lowercase(row.cell(i)).ends_with("directed");
    };
    if (column_word(heading[i]) == "type" && std::ranges::any_of(sample, has_direction))
      layout.stated.type_column = i;
  }

  const auto [from, to, chosen] = layout.columns;
  if (chosen != Chosen::by_default && chosen != Chosen::by_position && may_be_shifted(layout)) {
    layout.warn(sample[0],
                "has another number of fields than the heading; give the edge's positions with "
                "--columns FROM,TO");
  }
  if (chosen == Chosen::by_file || chosen == Chosen::by_hint) return layout;

  // Either option has the file read, but it takes both to say that nothing is lost.
  if (has_format && layout.columns.are_given()) return layout;
  const char* const shape = other_shape(first_rows(), layout);
  if (shape == nullptr) return layout;
  const std::string cause = fmt::format(
      "this looks like {0}. Only if columns {1} and {2} already hold every edge, use --format "
      "edges --columns {1},{2}",
      shape, from + 1, to + 1);
  if (!layout.is_insisted_on) scanner.fail_at(sample[0].line, cause);
  layout.warnings.push_back(cause);
  return layout;
}

}  // namespace bfs::io
