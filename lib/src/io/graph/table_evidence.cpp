// Whether a table was an edge list, and the right two columns were read.

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <set>

#include "base/integers.hpp"
#include "io/graph/table_rule.hpp"

namespace bfs::io {
namespace {

constexpr std::size_t kUsualColumns = 4;  // from, to, weight, time
constexpr std::size_t kTellingRows = 3;   // fewer fall into any pattern by chance
constexpr std::size_t kMostRivals = 12;

std::size_t width_of(TableRows rows) { return std::ranges::max(rows, {}, &Fields::size).size(); }

/// By how many ids the rows differ in width. Only cells of the ids' own kind count.
std::size_t unevenness(TableRows rows, const TableLayout& layout) {
  if (!layout.heading.empty() && layout.delimiter != kBlanks) return 0;
  const bool has_integers = plain_integer(rows[0].cell(0)).has_value();
  const auto is_like_id = [&](const std::string& cell) {
    return has_integers ? plain_integer(cell).has_value() : !is_number(cell);
  };
  std::set<std::size_t> widths;
  for (const Fields& row : rows) {
    if (row.size() > 1 && std::ranges::all_of(row, is_like_id)) widths.insert(row.size());
  }
  return widths.empty() ? 0 : *widths.rbegin() - *widths.begin();
}

/// It has only bits, or rows that are labelled like the columns, or it is symmetric.
bool is_matrix(TableRows rows, const TableLayout& layout) {
  bool has_bits = true;
  bool is_labelled = layout.heading.size() > rows.size();
  bool is_symmetric = rows.size() >= kUsualColumns;
  for (std::size_t i = 0; i < rows.size(); ++i) {
    if (rows[i].size() < rows.size()) return false;
    is_labelled = is_labelled && rows[i][0] == layout.heading[i + 1];
    for (std::size_t j = 0; j < rows[i].size(); ++j) {
      has_bits = has_bits && (j < layout.columns.from || parse_count(rows[i][j]).value_or(2) < 2);
      is_symmetric = is_symmetric && (j >= i || rows[i][j] == rows[j][i]);
    }
  }
  return rows.size() >= kTellingRows && (has_bits || is_labelled || is_symmetric);
}

/// Whether the node is in that column, which is one of the two that were read.
bool is_in(const GraphFile& file, std::size_t column, NodeId v) {
  const bool is_source = column + 1 == file.columns.from;
  return v != kNoNode && !(is_source ? file.graph.out() : file.graph.in())[v].empty();
}

/// Names the pair of columns that overlaps most, if that is more than `best`. A pair's overlap is
/// its shared ids, times the part of its larger set that they are.
std::string best_rival(const GraphFile& file, const TableLayout& layout, double best) {
  const TableColumns read = layout.columns;
  const bool is_hint = read.chosen == Chosen::by_hint;  // whose only rival is the first two
  std::vector<std::set<std::string>> ids(is_hint ? 2 : kMostRivals);
  std::string rival;
  for (std::size_t b = is_hint ? 0 : read.from; b < ids.size(); ++b) {
    if (counts_rows(layout.sample, b)) continue;  // it would overlap with any ids
    for (const TableRow& row : layout.sample) ids[b].insert(row.cell(b));
    ids[b].erase("");
    for (std::size_t a = 0; a < b && b != read.to; ++a) {
      const auto both = static_cast<double>(std::ranges::count_if(ids[b], [&](const auto& id) {
        return a == read.from || a == read.to ? is_in(file, a, file.labels.find(id))
                                              : ids[a].contains(id);
      }));
      const auto larger = static_cast<double>(std::max(ids[a].size(), ids[b].size()));
      if (ids[a].empty() || both * both <= best * larger) continue;
      best = both * both / larger;
      rival = fmt::format(
          "columns {0} and {1} overlap more; if those are the edge, use --columns {0},{1}", a + 1,
          b + 1);
    }
  }
  return rival;
}

/// The two columns of an edge draw on one set of ids. This says what speaks against that, if any.
std::string doubt_of_columns(const GraphFile& file, const TableLayout& layout) {
  const TableColumns read = layout.columns;
  std::array<double, 4> nodes{};  // in neither column, the first, the second, and both
  for (NodeId v = 0; v < file.graph.node_count(); ++v)
    ++nodes.at((is_in(file, read.from, v) ? 1 : 0) + (is_in(file, read.to, v) ? 2 : 0));
  const double shared = nodes[3];
  const double part = shared / std::max({shared + nodes[1], shared + nodes[2], 1.0});
  // The other columns are known from the sample only, which cannot show many more ids than rows.
  double overlap = part * std::min(shared, 2.0 * static_cast<double>(layout.sample.size()));
  if (file.labels.are_names()) overlap /= 2;  // names do not meet by chance, as small numbers do
  std::string rival = best_rival(file, layout, overlap);
  if (!rival.empty() || read.chosen == Chosen::by_hint) return rival;
  const std::string advice = "; --columns FROM,TO settles it";
  if (part < 0.1)
    return fmt::format("they share {} of their {} ids", shared, file.labels.size()) + advice;
  for (const std::size_t column : {read.from, read.to}) {
    if (counts_rows(layout.sample, column) && layout.sample.size() >= kTellingRows)
      return fmt::format("column {} counts the rows", column + 1) + advice;
  }
  return unevenness(layout.sample, layout) > 0 ? "the rows are uneven" + advice : "";
}

/// Whether the first row is "nodes edges" as in contest files, pandas' default heading 0,1,2, or
/// two names that are in no other row.
bool first_row_stands_apart(const GraphFile& file, const TableLayout& layout, EdgeCount edges) {
  const auto [from, to] = file.columns.first_edge;
  const NodeLabels& ids = file.labels;
  const auto arcs = [&](NodeId v) {
    return file.graph.out()[v].size() + file.graph.in()[v].size();
  };
  const bool is_alone = arcs(from) + arcs(to) == (from == to ? 0 : 2) && ids.size() > 2;
  const Fields& row = layout.sample[0];
  // A heading has no number beside its names.
  if (ids.are_names())
    return is_alone &&
           (is_number(ids[from]) || std::ranges::none_of(row, is_number) || is_number(ids[to]));
  const bool is_last = ids.size() - 1 - from == (to > from ? 1U : 0U);
  const bool counts_nodes = is_last || ids[from] == std::to_string(ids.size() - 2);
  if (counts_nodes && ids[to] == std::to_string(edges - 1)) return true;
  for (std::size_t column = 0; column < row.size(); ++column) {
    if (row[column] != std::to_string(column)) return false;
  }
  // A sorted list starts with 0,1 by right.
  const auto source = [](const TableRow& below) { return parse_count(below.cell(0)); };
  return (is_alone && ids[2].size() > 1) ||
         (layout.delimiter == ',' &&
          (row.size() > 2 || !std::ranges::is_sorted(layout.sample, {}, source)));
}

}  // namespace

bool counts_rows(TableRows rows, std::size_t column) {
  const std::uint64_t first = parse_count(rows[0].cell(column)).value_or(0);
  for (std::size_t i = 0; i < rows.size(); ++i) {
    if (parse_count(rows[i].cell(column)) != first + i) return false;
  }
  return true;
}

const char* other_shape(TableRows rows, const TableLayout& layout) {
  const auto all_match = [&](std::size_t column, const auto& test) {
    return std::ranges::all_of(rows, [&](const TableRow& row) { return test(row.cell(column)); });
  };
  const auto is_cut = [](const std::string& id) {
    return (id.find_first_of("([{") < id.size()) != (id.find_first_of(")]}") < id.size());
  };
  const auto has_colon = [](const std::string& id) { return id.ends_with(':'); };
  const auto is_arrow = [](const std::string& id) {
    return id.find_first_not_of("-=<>:") > id.size();
  };
  const auto is_long = [](const Fields& row) {
    return row.size() > kUsualColumns && std::ranges::all_of(row, is_number);
  };
  const std::size_t width = width_of(rows);
  if (is_matrix(rows, layout)) return "an adjacency matrix; rewrite it with one edge a row";
  if (all_match(layout.columns.from, is_cut)) return "ids in brackets; put each in quotes";
  if (all_match(layout.columns.from, has_colon))
    return "an adjacency list; rewrite it with one edge a row";
  if (width > 2 && all_match(1, is_arrow) && layout.columns.to == 1)
    return "arrows; use --columns 1,3";
  if (layout.has_attributes && std::ranges::count(rows, 1U, &Fields::size) > 0)
    return "a multi-line adjacency list; rewrite it with one edge a row";
  if (unevenness(rows, layout) > 1 || (layout.has_attributes && width > 2))
    return "an adjacency list, or names with blanks; write one edge a row, and quote such names";
  if (rows.size() == 2 && layout.heading.empty() && std::ranges::all_of(rows, is_long))
    return "a row of sources above a row of targets; rewrite it with one edge a row";
  return nullptr;
}

void add_doubts(GraphFile& file, const TableLayout& layout) {
  const EdgeCount edges = file.graph.arc_count() + file.loops_dropped + file.repeats_dropped;
  const NodeLabels& ids = file.labels;
  if (layout.lone_count != 0 && layout.lone_count != edges && layout.lone_count != ids.size()) {
    file.warnings.push_back(
        fmt::format("the count row says {}, but there are {} nodes and {} edges", layout.lone_count,
                    ids.size(), edges));
  }
  if (layout.sample.empty()) return;
  const auto [from, to, chosen] = layout.columns;
  const bool had_choice = chosen == Chosen::by_default && width_of(layout.sample) > to + 1;
  if (had_choice || (chosen == Chosen::by_hint && std::min(from, to) >= 2)) {
    if (const std::string doubt = doubt_of_columns(file, layout); !doubt.empty())
      file.warnings.push_back(
          fmt::format("columns {} and {} were read as the edge, but {}", from + 1, to + 1, doubt));
  }
  if (layout.unheaded_line != 0 && edges > 1 && first_row_stands_apart(file, layout, edges)) {
    file.warnings.push_back(
        fmt::format("line {} was read as an edge; if it is a heading or holds counts, use --header "
                    "yes, and start any titles with #",
                    layout.unheaded_line));
  }
}

}  // namespace bfs::io
