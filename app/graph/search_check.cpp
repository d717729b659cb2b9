#include "graph/search_check.hpp"

#include <algorithm>

#include "base/parallel.hpp"
#include "graph/gates.hpp"

namespace bfs::app {

ReferenceResult reference_search(Rows rows, const Query& query) {
  const bool is_circuit = !query.gates.empty();
  std::vector<Visit> visits(rows.offsets.size() - 1, {kNoNode, kUnreached});
  std::vector<std::int8_t> outputs(query.gates.size(), kNoOutput);
  std::vector<bool> visited(visits.size());
  for (std::size_t v = 0; v < query.gates.size(); ++v) visited[v] = query.gates[v].visited;

  std::vector<NodeId> level = query.sources;
  for (const NodeId source : level) {
    visited[source] = true;
    visits[source] = {source, 0};
    if (is_circuit) outputs[source] = query.gates[source].output;
  }
  for (Depth depth = 0; !level.empty() && depth < query.max_depth; ++depth) {
    if (query.target != kNoNode && visits[query.target].reached()) break;
    std::ranges::sort(level);
    std::vector<NodeId> next;
    for (const NodeId parent : level) {
      for (const NodeId v : rows[parent]) {
        if (visited[v]) continue;
        visited[v] = true;
        visits[v] = {parent, depth + 1};
        next.push_back(v);
        if (!is_circuit) continue;
        const Node& node = query.gates[v];
        outputs[v] = evaluate(node.gate, outputs[parent] == 1, node.input) ? 1 : 0;
      }
    }
    level.swap(next);
  }
  return {std::move(visits), std::move(outputs)};
}

bool follows_rule(Visit visit, NodeId v, NodeId source, Key least) {
  Key expected = depth_of(least) == kUnreached ? kUnseen : least + make_key(1, 0);
  if (v == source) expected = make_key(0, source);
  return make_key(visit.depth, visit.parent) == expected;
}

NodeId count_wrong_visits(const Graph& graph, NodeId source, std::span<const Visit> visits) {
  const Rows in = graph.in();
  return static_cast<NodeId>(parallel_sum(graph.node_count(), kNodesPerPiece, [&](NodeId v) {
    Key least = kUnseen;
    for (const NodeId u : in[v]) least = std::min(least, make_key(visits[u].depth, u));
    return follows_rule(visits[v], v, source, least) ? 0U : 1U;
  }));
}

std::vector<Distance> distances_of(std::span<const Visit> visits, Depth max_depth) {
  std::vector<Distance> found;
  for (NodeId v = 0; v < visits.size(); ++v) {
    if (visits[v].reached() && visits[v].depth <= max_depth) found.push_back({v, visits[v].depth});
  }
  return found;
}

}  // namespace bfs::app
