#include "io/graph/edge_list_doubts.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "io/fields.hpp"

namespace bfs::io {
namespace {

/// A name among integers, which is likelier a mistake than a name.
std::string stray_name(const NodeLabels& labels) {
  constexpr NodeId kIntegersPerStray = 10;
  std::string first;
  NodeId names = 0;
  for (NodeId v = 0; v < labels.size() && names <= labels.size() / kIntegersPerStray; ++v) {
    if (!plain_integer(labels[v]) && names++ == 0) first = labels[v];
  }
  return names <= labels.size() / kIntegersPerStray ? first : "";
}

/// Names are numbered as they appear, so the first row's are 0 and 1.
bool first_names_recur(const std::vector<EdgePart>& parts) {
  unsigned edges = 0;
  for (const EdgePart& part : parts) {
    for (const Edge edge : part.edges) {
      if (std::min(edge.from, edge.to) <= 1 && ++edges > 1) return true;
    }
  }
  return false;
}

/// Whether the first row is "nodes edges", as contest and textbook files begin.
bool first_row_counts(const TextGraph& graph, EdgeCount edges) {
  const auto has_edges = [](const EdgePart& part) { return !part.edges.empty(); };
  const Edge first = std::ranges::find_if(graph.parts, has_edges)->edges.front();
  const NodeId above_node_count = graph.labels.size() - 1 - first.from;
  return graph.labels[first.to] == std::to_string(edges - 1) &&
         above_node_count == (first.to > first.from ? 1U : 0U);
}

}  // namespace

void add_doubts(TextGraph& graph, const EdgeListLayout& layout, std::uint64_t comments_like_names) {
  const EdgeCount edges = count_edges(graph.parts);
  const NodeId nodes = graph.labels.size();
  std::vector<std::string>& warnings = graph.warnings;
  if (layout.lone_count != 0 && layout.lone_count != edges && layout.lone_count != nodes) {
    warnings.push_back(fmt::format("the count row says {}, but there are {} nodes and {} edges",
                                   layout.lone_count, nodes, edges));
  }
  if (const std::uint64_t comments = comments_like_names + layout.comments_like_rows;
      comments > 0) {
    warnings.push_back(
        fmt::format("{} lines that start with # or % were read as comments; if those are names or "
                    "a spreadsheet's errors, quote or mend them",
                    comments));
  }
  if (graph.labels.are_names()) {
    if (const std::string stray = stray_name(graph.labels); !stray.empty()) {
      warnings.push_back("all ids were read as names, because " + quote(stray) +
                         " is not an integer");
    }
  }
  if (layout.unheaded_line == 0 || edges < 2) return;
  if (graph.labels.are_names() ? !first_names_recur(graph.parts) : first_row_counts(graph, edges)) {
    warnings.push_back(fmt::format(
        "line {} was read as an edge; if it is a heading or holds counts, use --header yes",
        layout.unheaded_line));
  }
}

}  // namespace bfs::io
