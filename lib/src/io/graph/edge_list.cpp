#include "io/graph/edge_list.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <deque>
#include <mutex>
#include <unordered_map>

#include "base/parallel.hpp"
#include "bfs/error.hpp"
#include "io/fields.hpp"
#include "io/graph/delimited_row.hpp"
#include "io/graph/edge_ids.hpp"
#include "io/graph/formats.hpp"
#include "io/graph/label_writer.hpp"
#include "io/graph/small_integer.hpp"

namespace bfs::io {
namespace {

EdgeColumns columns_of(const TableLayout& layout) {
  const auto heading = [&](std::size_t column) {
    return column < layout.heading.size() ? layout.heading[column] : "";
  };
  return {layout.columns.from + 1, layout.columns.to + 1, heading(layout.columns.from),
          heading(layout.columns.to)};
}

class EdgeBlockParser {
 public:
  EdgeBlockParser(const TextScanner& scanner, const TableLayout& layout, NameTable& names,
                  const TextBlock& block)
      : scanner_(scanner), layout_(layout), names_(names), block_(block) {
    for (const char c : {'\0', '\n', '\r', '\f', '"', '\xC2', layout.delimiter})
      ends_field(c) = true;
    if (layout.delimiter == kBlanks) ends_field('\t') = true;
  }

  EdgePart parse() {
    part_.first_line = block_.first_line;
    part_.edges.reserve(block_.lines);
    const bool reads_marks = layout_.stated.type_column || layout_.stated.has_removals;
    const bool has_plain_columns =
        !reads_marks && layout_.columns.from == 0 && layout_.columns.to == 1;
    std::string_view text = block_.text;
    for (std::uint64_t line = block_.first_line; !text.empty(); ++line) {
      if (has_plain_columns && !part_.has_text_ids && take_plain_row(text)) continue;
      if (reads_marks || !take_simple_row(text, line)) parse_row(take_line(text), line);
    }
    number_ids();
    return std::move(part_);
  }

  OddCells odd_cells;

 private:
  struct Cell {
    std::string_view id;
    bool is_quoted = false;
  };

  [[nodiscard]] bool is_delimiter(char c) const {
    return c == layout_.delimiter || (c == '\t' && layout_.delimiter == kBlanks);
  }

  bool& ends_field(char c) { return ends_field_[static_cast<unsigned char>(c)]; }

  /// Moves `text` past the row whose last id ends at `at`, unless the rest needs a closer look.
  bool finish_row(std::string_view& text, const char* at) const {
    std::string_view rest = text.substr(static_cast<std::size_t>(at - text.data()));
    if (*at == '\n') {
      rest.remove_prefix(1);
    } else if (const std::string_view columns = take_line(rest);
               !columns.empty() &&
               (!is_delimiter(*at) || columns.find('"') != std::string_view::npos)) {
      return false;
    }
    text = rest;
    return true;
  }

  /// The quick way through "12 34", which is nearly every row of a large file.
  bool take_plain_row(std::string_view& text) {
    constexpr std::size_t kReadAhead = 10 + 1 + 8;  // an id, the delimiter and a word
    if (text.size() < kReadAhead) return false;
    const char* at = text.data();
    Edge edge{};
    if (!take_small_integer(at, edge.from) || !is_delimiter(*at)) return false;
    ++at;
    if (!take_small_integer(at, edge.to) || !finish_row(text, at)) return false;
    part_.edges.push_back(edge);
    return true;
  }

  /// The same for any ids and columns, if no field needs trimming or holds a quote.
  bool take_simple_row(std::string_view& text, std::uint64_t line) {
    if (std::string_view("#%/,;|").find(text.front()) != std::string_view::npos) return false;
    const auto is_blank = [](char c) { return c == ' ' || c == '\t'; };
    const std::size_t last = std::max(layout_.columns.from, layout_.columns.to);
    const char* at = text.data();
    Cell from;
    Cell to;
    for (std::size_t column = 0; column <= last; ++column) {
      if (column > 0 && !is_delimiter(*at++)) return false;
      const bool is_quoted = *at == '"';
      const char* const first = is_quoted ? ++at : at;
      while (text.data() + text.size() - at >= 8 && leading_digits(at) == 8) at += 8;
      while (!ends_field(*at)) ++at;
      const std::string_view field(first, at);
      if (field.empty() || is_blank(field.front()) || is_blank(field.back())) return false;
      if (is_quoted && *at++ != '"') return false;
      if (column == layout_.columns.from) from = {field, is_quoted};
      if (column == layout_.columns.to) to = {field, is_quoted};
    }
    if (!finish_row(text, at)) return false;
    add_edge(from, to, line);
    return true;
  }

  void parse_row(std::string_view row, std::uint64_t line) {
    if (holds_no_edge(row)) {
      if (looks_like_name(row)) odd_cells.note(Oddity::comment, row, line);
      return;
    }
    // Hand-edited files mix tabs and spaces.
    const bool lacks_tab = layout_.delimiter == '\t' && row.find('\t') == std::string_view::npos;
    if (!split_row(row, lacks_tab ? kBlanks : layout_.delimiter, fields_, &were_quoted_)) {
      scanner_.fail_at(line, "a quote is not closed on its line");
    }
    if (fields_.size() <= std::max(layout_.columns.from, layout_.columns.to) ||
        fields_[layout_.columns.from].empty() || fields_[layout_.columns.to].empty()) {
      scanner_.fail_at(line, fmt::format("expected two node ids in columns {} and {}, found {}",
                                         headed_.from, headed_.to, quote(row)));
    }
    if (layout_.stated.has_removals && fields_.size() > 2 && fields_[2].starts_with('-')) {
      if (!layout_.is_insisted_on) {
        scanner_.fail_at(line,
                         "this KONECT network removes edges over time; to take every row as an "
                         "edge, use --format edges");
      }
      odd_cells.note(Oddity::removal, row, line);
    }
    if (const auto column = layout_.stated.type_column; column && *column < fields_.size()) {
      const std::string type = lowercase(fields_[*column]);
      if (type == "undirected" || type == "mutual") {
        part_.both_ways.push_back(part_.edges.size() + ids_.size() / 2);
      } else if (type != "directed" && !type.empty()) {
        scanner_.fail_at(
            line, "expected the Type Directed or Undirected, found " + quote(fields_[*column]));
      }
    }
    const auto cell = [&](std::size_t column) {
      return Cell{unquoted_.emplace_back(fields_[column]), were_quoted_[column]};
    };
    add_edge(cell(layout_.columns.from), cell(layout_.columns.to), line);
  }

  void add_edge(Cell from, Cell to, std::uint64_t line) {
    constexpr std::size_t kBatchIds = 1 << 15;  // whose text is still in the cache
    const auto is_small = [](std::string_view field, NodeId& id) {
      std::array<char, 12> padded{};
      field.copy(padded.data(), padded.size() - 1);
      const char* at = padded.data();
      return take_small_integer(at, id) && *at == '\0';
    };
    if (Edge edge{};
        !part_.has_text_ids && is_small(from.id, edge.from) && is_small(to.id, edge.to)) {
      part_.edges.push_back(edge);
      unquoted_.clear();
      return;
    }
    if (!part_.has_text_ids) absorb(part_, names_);
    for (const Cell cell : {from, to}) {
      ids_.push_back(cell.id);
      odd_cells.check_id(cell.id, cell.is_quoted, line);
    }
    if (from.id == headed_.from_heading && to.id == headed_.to_heading)
      odd_cells.note(Oddity::heading, from.id, line);
    if (ids_.size() == kBatchIds) number_ids();
  }

  void number_ids() {
    if (ids_.empty()) return;
    const std::size_t first = part_.edges.size();
    part_.edges.resize(first + ids_.size() / 2);
    names_.number(ids_, position_of(part_, first), std::span(part_.edges).subspan(first));
    ids_.clear();
    unquoted_.clear();
  }

  const TextScanner& scanner_;
  const TableLayout& layout_;
  NameTable& names_;
  const TextBlock& block_;
  EdgePart part_;
  EdgeColumns headed_ = columns_of(layout_);
  Fields fields_;
  std::vector<bool> were_quoted_;
  std::array<bool, 256> ends_field_{};
  std::vector<std::string_view> ids_;  // of the edges that are yet to be numbered
  std::deque<std::string> unquoted_;   // those of them that are not in the block as they are
};

/// Renumbers the nodes as the ids file has them, which brings back isolated nodes and name order.
void adopt_labels(TextGraph& graph, const NodeLabels& known) {
  std::unordered_map<std::string, NodeId> by_written_name;
  for (NodeId v = 0; known.are_names() && v < known.size(); ++v) {
    by_written_name.emplace(guarded_name(known[v]), v);
  }
  const auto scope = ThreadScope::for_job(graph.labels.size());
  std::vector<NodeId> nodes(graph.labels.size());
  for_each_index(graph.labels.size(), kNodesPerPiece, [&](NodeId v) {
    const std::string label = graph.labels[v];
    const auto named = by_written_name.find(label);
    nodes[v] = named != by_written_name.end() ? named->second : kNoNode;
    if (!known.are_names()) nodes[v] = known.find(label);
    if (nodes[v] == kNoNode) {
      throw ReadError("the .ids file beside it was written for another graph; delete that file");
    }
  });
  renumber(graph.parts, nodes);
  graph.labels = known;
}

void honor_types(TextGraph& graph, EdgeCount edges) {
  EdgeCount both_ways = 0;
  for (const EdgePart& part : graph.parts) both_ways += part.both_ways.size();
  graph.undirected = both_ways == edges;
  graph.direction_reason = "its Type column says so";
  if (graph.undirected) return;
  for (EdgePart& part : graph.parts) {
    for (const std::size_t i : part.both_ways) {
      const Edge edge = part.edges[i];
      if (edge.from != edge.to) part.edges.push_back({edge.to, edge.from});
    }
  }
}

}  // namespace

EdgeList::EdgeList(TextScanner& scanner, const ReadOptions& options)
    : name_(scanner.name()),
      layout_(read_layout(scanner, options)),
      is_format_given_(options.format == GraphFormat::edge_list),
      parts_(parse_rows(scanner, layout_)) {
  const EdgeCount edges = count_edges(parts_);
  if (edges >= layout_.stated.edges) return;
  const std::string cause =
      fmt::format("the header declares {} edges, but the file has {}", layout_.stated.edges, edges);
  if (!is_format_given_) {
    // A row at the top that was skipped may be the missing one.
    scanner.fail_at(layout_.stated.edges_line,
                    cause + "; is it truncated? To read it all the same, use --format edges" +
                        (layout_.warnings.empty() ? "" : ". Also, " + layout_.warnings[0]));
  }
  layout_.warnings.push_back(cause);
}

std::vector<EdgePart> EdgeList::parse_rows(TextScanner& scanner, const TableLayout& layout) {
  std::mutex mutex;
  return parse_blocks(scanner, [&](const TextBlock& block) {
    EdgeBlockParser parser(scanner, layout, *names_, block);
    EdgePart part = parser.parse();
    const std::scoped_lock lock(mutex);
    odd_cells_.merge(parser.odd_cells);
    return part;
  });
}

TextGraph EdgeList::into_graph(const NodeLabels* known, const LdbcFiles& beside) && {
  const EdgeCount edges = count_edges(parts_);
  const bool has_side_file = known != nullptr || beside.vertices;
  const bool is_headed = !layout_.heading.empty() && layout_.columns.chosen != Chosen::by_default;
  if (edges == 0 && !is_headed && layout_.stated.edges_line == 0 && !has_side_file &&
      !is_format_given_) {
    throw InputError(name_ + ":1: there is no edge: every line is blank, a comment or a title");
  }
  TextGraph graph{.parts = std::move(parts_),
                  .labels = NodeLabels(),
                  .undirected = beside.directed ? !*beside.directed : layout_.stated.undirected,
                  .direction_reason = beside.directed ? "its .properties file says so"
                                                      : layout_.stated.direction_reason,
                  .warnings = layout_.warnings,
                  .columns = columns_of(layout_)};
  if (beside.vertices) {  // each comes in as a loop
    std::vector<EdgePart> loops = parse_rows(*beside.vertices, {.columns = {0, 0}});
    graph.listed_nodes = count_edges(loops);
    std::ranges::move(loops, std::back_inserter(graph.parts));
  }
  graph.labels = assign_nodes(graph.parts, *names_, known != nullptr && known->are_names());
  names_.reset();
  if (known != nullptr) adopt_labels(graph, *known);
  if (edges > 0) {
    const auto has_edges = [](const EdgePart& part) { return !part.edges.empty(); };
    graph.columns.first_edge = std::ranges::find_if(graph.parts, has_edges)->edges.front();
  }
  if (known == nullptr)
    std::ranges::move(odd_cells_.warnings(graph.labels), std::back_inserter(graph.warnings));
  if (layout_.stated.type_column) honor_types(graph, edges);
  if (!has_side_file)
    graph.review = [layout = std::move(layout_)](GraphFile& file) { add_doubts(file, layout); };
  return graph;
}

void write_edge_list(OutputFile& file, const Graph& graph, const NodeLabels& labels,
                     char delimiter) {
  TextWriter writer(file);
  if (delimiter != kBlanks || labels.are_names() || graph.arc_count() == 0)
    writer.text(fmt::format("source{}target\n", delimiter));
  for (NodeId u = 0; u < graph.node_count(); ++u) {
    for (const NodeId v : graph.out()[u]) {
      write_label(writer, labels, u, delimiter);
      write_label(writer, labels, v, '\n');
    }
  }
  writer.finish();
}

}  // namespace bfs::io
