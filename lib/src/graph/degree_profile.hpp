#pragma once

#include "base/arithmetic.hpp"
#include "bfs/graph.hpp"

namespace bfs {

/// What both engines know about a graph when they choose a level's direction.
struct DegreeProfile {
  NodeId enterable_nodes;  // those with an in-edge
  float mean_degree;       // of those
  float typical_degree;    // lower than the mean where a few hubs hold most edges
  float late_degree;       // lower again, for the end of a search, since hubs are found early
  bool has_hubs = false;

  static constexpr unsigned kSamples = 2048;

  BFS_HOST_DEVICE static NodeId sampled_node(unsigned sample, NodeId nodes) {
    return static_cast<NodeId>(mix(sample) % nodes);
  }

  /// From the in-degrees of the sampled nodes.
  static DegreeProfile of(std::span<const NodeId> degrees, EdgeCount arcs, NodeId enterable_nodes);
  static DegreeProfile of(const Graph& graph, NodeId enterable_nodes);

  /// Of the nodes of a level that follows so many others.
  [[nodiscard]] BFS_HOST_DEVICE float guess_degree(NodeId reached_before) const {
    return reached_before > enterable_nodes / 2 ? late_degree : mean_degree;
  }

  [[nodiscard]] BFS_HOST_DEVICE float open_nodes(NodeId reached) const {
    return static_cast<float>(reached < enterable_nodes ? enterable_nodes - reached : 0);
  }

  /// How many in-neighbors a bottom-up level is expected to test. An open node goes on until it
  /// hits the frontier, which it does with the frontier's share of the edges left, or its row ends.
  [[nodiscard]] BFS_HOST_DEVICE float expected_probes(float frontier_edges, float open) const {
    const float hit = frontier_edges / (frontier_edges + open * mean_degree + 1);
    return open / (hit + 1 / typical_degree);
  }
};

}  // namespace bfs
