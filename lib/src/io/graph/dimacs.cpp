// DIMACS: "c" comments, "p PROBLEM nodes edges", then "a u v weight" arcs or "e u v" edges from 1.
// The PACE challenges' .gr files leave the letter out.

#include <fmt/format.h>

#include <algorithm>

#include "io/fields.hpp"
#include "io/graph/formats.hpp"

namespace bfs::io {
namespace {

bool is_dimacs_comment(std::string_view first_field) {
  return first_field.empty() || first_field.front() == 'c' || first_field.front() == '%' ||
         first_field.front() == '#';
}

bool is_problem_line(std::string_view line) {
  std::int64_t count = 0;
  return take_field(line) == "p" && parse_integer(take_field(line), count) == Parsed::other &&
         parse_integer(take_field(line), count) != Parsed::other &&
         parse_integer(take_field(line), count) != Parsed::other;
}

/// A file that lists edges from both ends, and is cut at its half, does not pass this.
bool lists_each_once(const std::vector<EdgePart>& parts) {
  std::vector<std::pair<NodeId, NodeId>> edges;
  for (const EdgePart& part : parts) {
    for (const Edge edge : part.edges) edges.emplace_back(std::minmax(edge.from, edge.to));
  }
  std::ranges::sort(edges);
  return edges.size() > 1 && std::ranges::adjacent_find(edges) == edges.end();
}

}  // namespace

bool has_dimacs_problem_line(std::string_view sample) {
  for (unsigned titles = 0; !sample.empty() && titles < 4;) {
    std::string_view line = take_line(sample);
    if (is_problem_line(line)) return true;
    titles += is_dimacs_comment(take_field(line)) ? 0 : 1;
  }
  return false;
}

TextGraph read_dimacs(TextScanner& scanner) {
  constexpr const char* kNoProblem = "expected the problem line, such as 'p sp NODES ARCS'";
  std::string_view line;
  while (!is_problem_line(line)) {
    const std::string_view first = take_field(line);
    if (first == "a" || first == "e" || first == "p" || !scanner.next_line(line))
      scanner.fail(kNoProblem);
  }
  const std::uint64_t problem_line = scanner.line_number();
  take_field(line);
  const std::string problem = lowercase(take_field(line));
  const std::uint64_t nodes = take_count(scanner, line, "nodes");
  const std::uint64_t edges = take_count(scanner, line, "edges");
  if (const std::string fault = size_problem(nodes, edges); !fault.empty()) scanner.fail(fault);
  const bool has_arcs = problem == "sp" || problem == "max" || problem == "min" || problem == "asn";

  std::vector<EdgePart> parts = parse_blocks(scanner, [&](const TextBlock& block) {
    EdgePart part;
    part.edges.reserve(block.lines);
    block.for_each_line([&](std::string_view row, std::uint64_t number) {
      std::string_view first = take_field(row);
      if (is_dimacs_comment(first) || first == "n") return;  // "n" lines describe nodes
      if (first == (has_arcs ? "a" : "e")) {
        first = take_field(row);
      } else if (has_arcs || !is_digit(first.front())) {
        scanner.fail_at(number, fmt::format("expected '{}' or a comment, found {}",
                                            has_arcs ? "a FROM TO" : "e U V", quote(first)));
      }
      part.edges.push_back({one_based_node(scanner, number, first, nodes),
                            one_based_node(scanner, number, take_field(row), nodes)});
    });
    return part;
  });
  const bool counts_ends = !has_arcs && edges == 2 * count_edges(parts) && lists_each_once(parts);
  if (!counts_ends)
    require_declared_count(scanner, problem_line, edges, count_edges(parts), "edges");
  std::vector<std::string> warnings;
  if (counts_ends) {
    warnings.emplace_back(
        "the problem line was taken to count each edge twice; if it does not, half of the file is "
        "missing");
  }
  return {.parts = std::move(parts),
          .labels = NodeLabels(static_cast<NodeId>(nodes), 1),
          .undirected = !has_arcs,
          .direction_reason = has_arcs ? "the file lists arcs" : "the file lists edges",
          .warnings = warnings};
}

}  // namespace bfs::io
