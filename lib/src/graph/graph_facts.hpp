// Figures that describe a graph or a search of it.

#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "base/threads.hpp"
#include "bfs/search.hpp"

namespace bfs {

struct GraphSize {
  NodeId nodes;
  EdgeCount arcs;
  bool directed;
};

/// For a few searches of it.
inline ThreadScope threads_for_graph(const GraphSize& graph) {
  return ThreadScope::for_job(graph.nodes + graph.arcs);
}

/// Both directions, if the graph is directed.
std::size_t csr_bytes(const Graph& graph);

/// How many have an in-edge.
NodeId enterable_nodes(const Graph& graph);

/// The lowest-numbered node of the highest out-degree; kNoNode for an empty graph.
NodeId widest_node(std::span<const EdgeCount> offsets);
inline NodeId widest_node(const Graph& graph) { return widest_node(graph.out().offsets); }

/// How many nodes are at each depth.
std::vector<NodeId> level_sizes(std::span<const Visit> visits);

/// From a source to `target`; empty if it was not reached.
template <class ParentOf>
std::vector<NodeId> follow_parents(NodeId target, const ParentOf& parent_of) {
  std::vector<NodeId> path;
  for (NodeId v = target; path.empty() || path.back() != v; v = parent_of(v)) {
    if (v == kNoNode) return {};
    path.push_back(v);
  }
  return {path.rbegin(), path.rend()};
}
inline std::vector<NodeId> path_to(std::span<const Visit> visits, NodeId target) {
  return follow_parents(target, [&](NodeId v) { return visits[v].parent; });
}

}  // namespace bfs
