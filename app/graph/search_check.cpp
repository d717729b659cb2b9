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

NodeId count_wrong_visits(const GraphPart& part, NodeId source, std::span<const Visit> visits) {
  const Peers& peers = part.peers;
  std::vector<Visit> expected(part.rows.node_count(), {kNoNode, kUnreached});
  // In-neighbors come in ascending order, so the first of the least depth stays.
  const auto offer_parents = [&](NodeId first, std::span<const Visit> parents) {
    for_each_index(part.rows.node_count(), kNodesPerPiece, [&](NodeId v) {
      const std::span<const NodeId> row = part.rows.in()[v];
      Visit best = expected[v];
      for (auto u = first == 0 ? row.begin() : std::ranges::lower_bound(row, first);
           u != row.end() && *u - first < parents.size(); ++u) {
        const std::uint64_t depth = std::uint64_t{parents[*u - first].depth} + 1;
        if (depth < best.depth) best = {*u, static_cast<Depth>(depth)};
      }
      expected[v] = best;
    });
  };
  Buffer<Visit> theirs;
  for (unsigned rank = 0; rank < peers.size(); ++rank) {
    const NodeId first = part.ranges.starts[rank];
    if (peers.size() > 1) {
      theirs.resize(part.ranges.starts[rank + 1] - first);
      if (rank == peers.rank()) std::ranges::copy(visits, theirs.begin());
      peers.broadcast(std::as_writable_bytes(std::span(theirs)), rank);
    }
    offer_parents(first, rank == peers.rank() ? visits : theirs);
  }
  if (part.owns(source)) expected[source - part.first] = {source, 0};
  const auto is_wrong = [&](std::size_t v) { return visits[v] == expected[v] ? 0U : 1U; };
  return static_cast<NodeId>(peers.sum(parallel_sum(expected.size(), kNodesPerPiece, is_wrong)));
}

std::vector<Distance> distances_of(std::span<const Visit> visits, Depth max_depth) {
  std::vector<Distance> found;
  for (NodeId v = 0; v < visits.size(); ++v) {
    if (visits[v].reached() && visits[v].depth <= max_depth) found.push_back({v, visits[v].depth});
  }
  return found;
}

}  // namespace bfs::app
