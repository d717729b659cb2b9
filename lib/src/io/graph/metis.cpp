// METIS: "nodes edges [fmt [ncon]]", then a line for each node, blank if it has no neighbors.
// The digits of fmt say whether a line starts with a size, then has ncon weights, and whether each
// neighbor is followed by a weight. Every edge is listed at both ends. Ids count from 1.

#include <fmt/format.h>

#include <algorithm>
#include <optional>
#include <set>

#include "base/parallel.hpp"
#include "io/fields.hpp"
#include "io/graph/formats.hpp"

namespace bfs::io {
namespace {

struct MetisHeader {
  std::uint64_t nodes;
  std::uint64_t edges;
  std::uint64_t leading_fields;
  bool has_edge_weights;

  /// Calls neighbor(field) for each one. False if the line has too few fields for its weights.
  template <class Neighbor>
  [[nodiscard]] bool parse_row(std::string_view row, const Neighbor& neighbor) const {
    for (std::uint64_t skipped = 0; skipped < leading_fields; ++skipped) {
      if (take_field(row).empty()) return skipped == 0;
    }
    for (auto field = take_field(row); !field.empty(); field = take_field(row)) {
      neighbor(field);
      if (has_edge_weights && take_field(row).empty()) return false;
    }
    return true;
  }
};

bool is_metis_comment(std::string_view line) { return take_field(line).starts_with('%'); }

/// Before the header, blank lines and titles are passed over too.
bool precedes_metis_header(std::string_view line) {
  const std::string_view first = take_field(line);
  return first.empty() || (!is_digit(first.front()) && first.front() != '-');
}

std::optional<MetisHeader> parse_metis_header(std::string_view line) {
  const std::size_t fields = count_fields(line);
  if (fields < 2 || fields > 4) return std::nullopt;
  std::int64_t values[] = {0, 0, 0, 0};
  for (std::size_t i = 0; i < fields; ++i) {
    if (parse_integer(take_field(line), values[i]) != Parsed::integer || values[i] < 0) {
      return std::nullopt;
    }
  }
  const auto [nodes, edges, fmt, ncon] = values;
  const std::int64_t has_size = fmt / 100;
  const std::int64_t has_weights = fmt / 10 % 10;
  if (has_size > 1 || has_weights > 1 || fmt % 10 > 1 || (ncon > 0 && has_weights == 0)) {
    return std::nullopt;
  }
  const auto weights = static_cast<std::uint64_t>(has_weights * std::max<std::int64_t>(ncon, 1));
  return MetisHeader{static_cast<std::uint64_t>(nodes), static_cast<std::uint64_t>(edges),
                     static_cast<std::uint64_t>(has_size) + weights, fmt % 10 == 1};
}

/// Turns each block's own row numbers into nodes, and returns how many rows there were.
std::uint64_t number_rows(const TextScanner& scanner, std::vector<EdgePart>& parts,
                          std::uint64_t header_line, std::uint64_t nodes) {
  std::vector<NodeId> first_rows;
  std::uint64_t rows = 0;
  for (const EdgePart& part : parts) {
    if (!part.edges.empty() && rows + part.edges.back().from >= nodes) {
      scanner.fail_at(header_line, fmt::format("the header declares {} nodes, but row {} has "
                                               "neighbors; a blank line counts as a node",
                                               nodes, rows + part.edges.back().from + 1));
    }
    first_rows.push_back(static_cast<NodeId>(rows));
    rows += part.rows;
  }
  for_each_index(parts.size(), 1, [&](std::size_t part) {
    for (Edge& edge : parts[part].edges) edge.from += first_rows[part];
  });
  return rows;
}

}  // namespace

MetisFit metis_fit(std::string_view sample, bool is_whole_file) {
  std::string_view line;
  while (!sample.empty() && precedes_metis_header(line)) line = take_line(sample);
  const std::optional<MetisHeader> header = parse_metis_header(line);
  if (!header || (header->nodes < 2 && header->edges > 0)) return MetisFit::no;

  std::set<std::pair<std::uint64_t, std::uint64_t>> arcs;
  std::uint64_t rows = 0;
  bool fits = true;
  while (!sample.empty() && fits) {
    line = take_line(sample);
    if (is_metis_comment(line)) continue;
    ++rows;
    const bool is_complete = header->parse_row(line, [&](std::string_view field) {
      std::int64_t id = 0;
      fits = fits && parse_integer(field, id) == Parsed::integer && id >= 1 &&
             std::max(rows, static_cast<std::uint64_t>(id)) <= header->nodes;
      arcs.emplace(rows, id);
    });
    fits = fits && is_complete;
  }
  if (!fits || arcs.size() / 2 > header->edges) return MetisFit::no;

  if (is_whole_file && rows >= header->nodes && arcs.size() == header->edges)
    return MetisFit::possible;  // directed
  std::size_t paired = 0;
  for (const auto& [from, to] : arcs) {
    if (to > rows || to == from) continue;
    if (!arcs.contains({to, from})) return MetisFit::no;
    ++paired;
  }
  const bool is_likely =
      is_whole_file ? rows >= header->nodes && paired == 2 * header->edges : paired > 0;
  return is_likely ? MetisFit::likely : MetisFit::possible;
}

TextGraph read_metis(TextScanner& scanner) {
  std::string_view line;
  while (precedes_metis_header(line) && scanner.next_line(line)) {
  }
  const std::uint64_t header_line = scanner.line_number();
  const std::optional<MetisHeader> parsed = parse_metis_header(line);
  if (!parsed) {
    scanner.fail("expected the METIS header 'nodes edges [fmt [ncon]]', found " + quote(line));
  }
  const MetisHeader header = *parsed;
  if (const std::string problem = size_problem(header.nodes, header.edges); !problem.empty()) {
    scanner.fail(problem);
  }

  std::vector<EdgePart> parts = parse_blocks(scanner, [&](const TextBlock& block) {
    EdgePart part;
    block.for_each_line([&](std::string_view row, std::uint64_t number) {
      if (is_metis_comment(row)) return;
      const auto node = static_cast<NodeId>(part.rows++);
      const bool is_complete = header.parse_row(row, [&](std::string_view field) {
        part.edges.push_back({node, one_based_node(scanner, number, field, header.nodes)});
      });
      if (!is_complete)
        scanner.fail_at(number, "a weight that the header's fmt promises is missing");
    });
    return part;
  });
  const std::uint64_t rows = number_rows(scanner, parts, header_line, header.nodes);

  // A loop has one end, and writers differ on whether to list it twice.
  const EdgeCount ends = count_edges(parts);
  const EdgeCount loops = parallel_sum(parts.size(), 1, [&](std::size_t part) {
    return static_cast<EdgeCount>(
        std::ranges::count_if(parts[part].edges, [](Edge edge) { return edge.from == edge.to; }));
  });
  // GAP writes directed graphs so: the header counts arcs. A cut file would lack lines.
  if (ends == header.edges && ends > 0 && rows >= header.nodes) {
    return {.parts = std::move(parts),
            .labels = NodeLabels(static_cast<NodeId>(header.nodes), 1),
            .direction_reason = "the header counts each neighbor as an arc"};
  }
  if (ends + loops != 2 * header.edges) {
    require_declared_count(scanner, header_line, 2 * header.edges, ends, "neighbors (2 an edge)");
  }
  TextGraph graph{.parts = std::move(parts),
                  .labels = NodeLabels(static_cast<NodeId>(header.nodes), 1),
                  .undirected = true,
                  .lists_both_directions = true,
                  .direction_reason = "as all METIS graphs are"};
  if (rows < header.nodes) {
    graph.warnings.push_back(fmt::format(
        "the last {} nodes have no line, and were read as isolated", header.nodes - rows));
  }
  return graph;
}

}  // namespace bfs::io
