// Whether two columns of a table look like the ends of edges.

#include <fmt/format.h>

#include <algorithm>
#include <set>
#include <utility>

#include "base/integers.hpp"
#include "io/graph/table_rule.hpp"

namespace bfs::io {
namespace {

using Rows = std::span<const Fields>;
constexpr std::size_t kUsualColumns = 4;  // from, to, weight, time
constexpr std::size_t kTellingRows = 3;   // fewer fall into any pattern by chance
constexpr std::size_t kHandful = 10;

/// What the sample shows of one column.
struct Column {
  static constexpr int kNames = -10;
  static constexpr int kFractions = -20;

  Column(Rows rows, std::size_t index) {
    std::vector<std::optional<std::uint64_t>> counts;
    for (const Fields& row : rows) {
      if (index < row.size()) values.insert(row[index]);
      is_full &= index < row.size();
      counts.push_back(parse_count(index < row.size() ? row[index] : ""));
      counts_rows &= counts[0] && counts.back() == counts[0].value_or(0) + counts.size() - 1;
    }
    is_sorted = std::ranges::is_sorted(counts);
    for (auto value = values.begin(); value != values.end() && kind >= 0; ++value) {
      const std::optional<std::string> integer = plain_integer(*value);
      const int other = is_number(*value) ? kFractions : kNames;
      kind = integer ? std::max(kind, static_cast<int>(integer->size())) : other;
    }
  }

  bool all(bool (*test)(const std::string&)) const {
    return is_full && std::ranges::all_of(values, test);
  }
  [[nodiscard]] std::size_t size() const { return values.size(); }
  [[nodiscard]] bool is_like(const Column& other) const { return std::abs(kind - other.kind) <= 2; }
  [[nodiscard]] std::size_t shares(const Column& other) const {
    return static_cast<std::size_t>(std::ranges::count_if(
        values, [&](const std::string& value) { return other.values.contains(value); }));
  }
  [[nodiscard]] bool overlaps(const Column& other) const {
    return 4 * shares(other) >= std::max(size(), other.size());
  }

  std::set<std::string> values;
  int kind = 0;  // for integers, the most digits
  bool is_full = true;
  bool is_sorted = true;
  bool counts_rows = true;
};

/// By how many ids the rows differ in width. Only cells of the ids' own kind count.
std::size_t unevenness(Rows rows, const EdgeListLayout& layout) {
  if (!layout.heading.empty() && layout.delimiter != kBlanks) return 0;
  const auto is_like_id = [has_integers = Column(rows, 0).kind > 0](const std::string& cell) {
    return has_integers ? plain_integer(cell).has_value() : !is_number(cell);
  };
  std::set<std::size_t> widths;
  for (const Fields& row : rows) {
    if (std::ranges::all_of(row, is_like_id)) widths.insert(row.size());
  }
  return widths.empty() ? 0 : *widths.rbegin() - *widths.begin();
}

/// It has only bits, or rows that are labelled like the columns, or it is symmetric.
bool is_matrix(Rows rows, std::size_t width, const EdgeListLayout& layout) {
  bool has_bits = width >= rows.size();
  bool is_labelled = layout.heading.size() > rows.size();
  bool is_symmetric = rows.size() >= kUsualColumns && Column(rows, rows.size() - 1).is_full;
  for (std::size_t i = 0; i < rows.size(); ++i) {
    is_labelled = is_labelled && rows[i][0] == layout.heading[i + 1];
    for (std::size_t j = 0; j < rows[i].size(); ++j) {
      has_bits = has_bits && (j < layout.from_column || parse_count(rows[i][j]).value_or(2) < 2);
      is_symmetric = is_symmetric && (j >= i || rows[i][j] == rows[j][i]);
    }
  }
  return std::min(rows.size(), width) >= kTellingRows && (has_bits || is_labelled || is_symmetric);
}

bool has_cut_brackets(const std::string& cell) {
  return std::ranges::count_if(cell, [](char c) { return c == '(' || c == '[' || c == '{'; }) !=
         std::ranges::count_if(cell, [](char c) { return c == ')' || c == ']' || c == '}'; });
}
bool has_colon(const std::string& cell) { return cell.ends_with(':'); }
bool is_arrow(const std::string& cell) { return cell.find_first_not_of("-=<>:") >= cell.size(); }
bool has_no_digit(const std::string& cell) { return std::ranges::none_of(cell, is_digit); }

std::string first_that_holds(std::initializer_list<std::pair<bool, std::string>> findings) {
  const auto* const found = std::ranges::find(findings, true, &std::pair<bool, std::string>::first);
  return found == findings.end() ? "" : found->second;
}

std::string columns_in_doubt(const EdgeListLayout& layout, const std::string& cause) {
  return fmt::format(
      "columns {} and {} were read as the edge, but {}; --columns FROM,TO settles it",
      layout.from_column + 1, layout.to_column + 1, cause);
}

/// Why other columns of a wide table may be the edge; empty if nothing suggests that.
std::string doubt(Rows rows, std::size_t width, EdgeListLayout& layout) {
  const Column from(rows, layout.from_column);
  const Column to(rows, layout.to_column);
  const Column third(rows, layout.to_column + 1);
  const bool tells = rows.size() >= kTellingRows;
  const bool are_apart = tells && from.shares(to) == 0;
  // The first rows of a file that is sorted by source have only its lowest ids.
  const bool are_alike =
      from.is_like(to) || (from.is_sorted && 0 < from.kind && from.kind < to.kind);
  const bool third_has_ids = third.is_like(from) && !third.is_sorted && third.size() > kHandful;
  const bool has_few_targets = 4 * to.size() <= rows.size() && 2 * to.size() < third.size() &&
                               (are_apart || (third_has_ids && !to.is_sorted));
  const std::size_t few_sources = (std::min(to.size(), third.size()) + 2) / 3;
  if (from.is_sorted && third.is_like(to)) layout.few_sources = few_sources;
  return first_that_holds(
      {{unevenness(rows, layout) > 0, "the rows are uneven, as in an adjacency list"},
       {tells && from.counts_rows, "the first column counts the rows"},
       {tells && to.counts_rows && from.size() > 1, "the second column counts the rows"},
       {are_apart && from.size() == rows.size() && to.overlaps(third),
        "the first column has a new value in each row, like a record's id or time"},
       {tells && !from.is_sorted && from.size() < few_sources,
        fmt::format("the first column has only {} values, like a weight", from.size())},
       {has_few_targets || (are_apart && to.size() < third.size() && from.overlaps(third)),
        fmt::format("the second column has only {} values, like a relation", to.size())},
       {are_apart && third_has_ids && from.overlaps(third),
        "the first shares its values with the third, and none with the second"},
       {from.kind == Column::kFractions || !are_alike, "they hold different kinds of value"},
       {!layout.heading.empty(), "the heading does not name a source and a target"},
       {width > kUsualColumns, fmt::format("there are {} columns and no heading", width)},
       {from.all(has_no_digit) && third.all(has_no_digit) && third.size() >= to.size(),
        "the third column holds names too"}});
}

/// pandas heads unnamed columns 0, 1, 2. A sorted list of integers starts with 0,1 by right.
bool starts_like_pandas(Rows rows, char delimiter) {
  for (std::size_t column = 0; column < rows[0].size(); ++column) {
    if (rows.size() < 2 || rows[0][column] != std::to_string(column)) return false;
  }
  return (!plain_integer(rows[1][0]) && !plain_integer(rows[1][1])) ||
         (delimiter == ',' && (rows[0].size() > 2 || !Column(rows, 0).is_sorted));
}

/// A name among integers, which is likelier a mistake than a name.
std::string stray_name(const NodeLabels& labels) {
  const NodeId most_strays = labels.size() / 10;
  std::string first;
  NodeId names = 0;
  for (NodeId v = 0; labels.are_names() && v < labels.size() && names <= most_strays; ++v) {
    if (!plain_integer(labels[v]) && names++ == 0) first = labels[v];
  }
  return names <= most_strays ? first : "";
}

/// Files that were joined end to end have it again. Names are numbered as they appear.
bool repeats_heading(const NodeLabels& labels, const EdgeListLayout& layout) {
  if (std::max(layout.from_column, layout.to_column) >= layout.heading.size()) return false;
  for (NodeId v = 1; labels.are_names() && v < labels.size(); ++v) {
    if (labels[v] == layout.heading[layout.to_column] &&
        labels[v - 1] == layout.heading[layout.from_column])
      return true;
  }
  return false;
}

/// Whether the source changes so seldom in the whole file that it may be a layer or a year.
bool has_fewer_sources(const TextGraph& graph, std::size_t few) {
  std::size_t sources = 0;
  NodeId last = kNoNode;
  const auto is_enough = [&](Edge edge) {
    sources += std::exchange(last, edge.from) != edge.from ? 1 : 0;
    return sources >= few;
  };
  return std::ranges::none_of(graph.parts, [&](const EdgePart& part) {
    return std::ranges::any_of(part.edges, is_enough);
  });
}

/// Whether the first row is "nodes edges" as in contest files, or its ids are in no other row and
/// unlike the rest: names, or pandas' 0 and 1 far below them.
bool first_row_stands_apart(const TextGraph& graph, EdgeCount edges) {
  const Edge first = graph.columns.first_edge;
  const NodeLabels& ids = graph.labels;
  if (!ids.are_names()) {
    const bool is_last = ids.size() - 1 - first.from == (first.to > first.from ? 1U : 0U);
    const bool counts_nodes = is_last || ids[first.from] == std::to_string(ids.size() - 2);
    if (counts_nodes && ids[first.to] == std::to_string(edges - 1)) return true;
    if (first.to != 1 || ids[1] != "1" || ids.size() < 3 || ids[2].size() < 2) return false;
  }
  unsigned uses = 0;  // either way, the first row's nodes are 0 and 1
  const auto is_second = [&](Edge edge) { return std::min(edge.from, edge.to) <= 1 && ++uses > 1; };
  return std::ranges::none_of(graph.parts, [&](const EdgePart& part) {
    return std::ranges::any_of(part.edges, is_second);
  });
}

}  // namespace

bool is_one_short(const Fields& heading, Rows rows) {
  const auto is_longer = [&](const Fields& row) { return row.size() == heading.size() + 1; };
  return rows.size() > 1 && std::ranges::all_of(rows, is_longer) && Column(rows, 0).counts_rows;
}

std::string weigh_evidence(Sample body, EdgeListLayout& layout) {
  std::vector<Fields>& rows = body.rows;
  // The parser refuses these, but not if attributes stand in for the second id.
  const bool has_lone_ids = std::erase_if(rows, [](const Fields& row) { return row.size() < 2; });
  if (rows.empty() || layout.is_konect) return "";
  if (std::ranges::all_of(rows[0], is_arrow))
    layout.warn(body.lines[0], "was read as an edge; if it is a rule under the heading, remove it");
  if (layout.names_columns) {
    if (layout.heading.size() < rows[0].size() && !body.has_attributes)
      layout.warn(body.lines[0],
                  "has more fields than the heading; if the first is a row's name, use --columns");
    return "";
  }
  const std::size_t width = std::ranges::max(rows, {}, &Fields::size).size();
  if (const auto cause = width > layout.to_column + 1 ? doubt(rows, width, layout) : "";
      !cause.empty()) {
    layout.warnings.push_back(columns_in_doubt(layout, cause));
    layout.few_sources = 0;
  }
  if (layout.heading.empty() && starts_like_pandas(rows, layout.delimiter)) {
    layout.unheaded_line = 0;  // one warning is enough
    layout.warn(body.lines[0],
                "was read as an edge; if it is pandas' default heading, use --header yes");
  }
  const Column from(rows, layout.from_column);
  const auto is_long = [](const Fields& row) {
    return row.size() > kUsualColumns &&
           std::ranges::all_of(row, [](const auto& cell) { return parse_count(cell).has_value(); });
  };
  return first_that_holds(
      {{body.has_attributes && has_lone_ids, "a multi-line adjacency list"},
       {is_matrix(rows, width, layout), "an adjacency matrix"},
       {from.all(has_cut_brackets), "ids in brackets, cut in half at the delimiter"},
       {from.all(has_colon), "an adjacency list, with a colon after each node"},
       {width > 2 && Column(rows, layout.to_column).all(is_arrow), "arrows between the nodes"},
       {unevenness(rows, layout) > 1,
        "an adjacency list, or names with blanks: the rows are uneven"},
       {rows.size() == 2 && layout.heading.empty() && std::ranges::all_of(rows, is_long),
        "a row of sources above a row of targets"},
       {body.has_attributes && width > 2, "names with blanks in them"}});
}

void add_doubts(TextGraph& graph, const EdgeListLayout& layout) {
  const EdgeCount edges = count_edges(graph.parts);
  const NodeId nodes = graph.labels.size();
  if (layout.lone_count != 0 && layout.lone_count != edges && layout.lone_count != nodes) {
    graph.warnings.push_back(
        fmt::format("the count row says {}, but there are {} nodes and {} edges", layout.lone_count,
                    nodes, edges));
  }
  if (const std::string stray = stray_name(graph.labels); !stray.empty()) {
    graph.warnings.push_back(
        fmt::format("all ids were read as names, because {} is not an integer", quote(stray)));
  }
  if (repeats_heading(graph.labels, layout))
    graph.warnings.emplace_back("the heading comes again among the rows, and was read as an edge");
  if (layout.few_sources > 0 && has_fewer_sources(graph, layout.few_sources))
    graph.warnings.push_back(columns_in_doubt(layout, "the first has few values, like a layer"));
  if (layout.unheaded_line != 0 && edges > 1 && first_row_stands_apart(graph, edges)) {
    graph.warnings.push_back(fmt::format(
        "line {} was read as an edge; if it is a heading or holds counts, use --header yes",
        layout.unheaded_line));
  }
}

}  // namespace bfs::io
