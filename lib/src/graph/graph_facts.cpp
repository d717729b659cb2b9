#include "graph/graph_facts.hpp"

#include <algorithm>

#include "base/parallel.hpp"

namespace bfs {

std::size_t csr_bytes(const Graph& graph) {
  const auto bytes = [](Rows rows) {
    return rows.offsets.size_bytes() + rows.neighbors.size_bytes();
  };
  return bytes(graph.out()) + (graph.directed() ? bytes(graph.in()) : 0);
}

NodeId enterable_nodes(const Graph& graph) {
  const auto scope = ThreadScope::for_job(graph.node_count() / 16);
  const auto is_enterable = [&](NodeId v) { return graph.in()[v].empty() ? 0U : 1U; };
  return static_cast<NodeId>(parallel_sum(graph.node_count(), 16 * kNodesPerPiece, is_enterable));
}

NodeId widest_node(std::span<const EdgeCount> offsets) {
  const std::size_t nodes = offsets.size() - 1;
  const auto degree = [&](NodeId v) { return offsets[v + 1] - offsets[v]; };
  constexpr std::size_t kPiece = 16 * kNodesPerPiece;
  const auto scope = ThreadScope::for_job(nodes);
  std::vector<NodeId> widest(ceil_div(nodes, kPiece));
  for_each_piece(nodes, kPiece, [&](std::size_t first, std::size_t last) {
    auto own = static_cast<NodeId>(first);
    for (NodeId v = own; v < last; ++v) {
      if (degree(v) > degree(own)) own = v;
    }
    widest[first / kPiece] = own;
  });
  return widest.empty() ? kNoNode : std::ranges::max(widest, {}, degree);
}

std::vector<NodeId> level_sizes(std::span<const Visit> visits) {
  std::vector<NodeId> sizes;
  for (const Visit visit : visits) {
    if (!visit.reached()) continue;
    if (visit.depth >= sizes.size()) sizes.resize(std::size_t{visit.depth} + 1);
    ++sizes[visit.depth];
  }
  return sizes;
}

std::vector<NodeId> nearest_sources(std::span<const Visit> visits) {
  std::vector<NodeId> roots(visits.size(), kNoNode);
  for (NodeId v = 0; v < visits.size(); ++v) {
    if (!visits[v].reached()) continue;
    NodeId top = v;
    while (roots[top] == kNoNode && visits[top].depth > 0) top = visits[top].parent;
    const NodeId root = roots[top] == kNoNode ? top : roots[top];
    for (NodeId u = v; roots[u] == kNoNode; u = visits[u].parent) roots[u] = root;
  }
  return roots;
}

}  // namespace bfs
