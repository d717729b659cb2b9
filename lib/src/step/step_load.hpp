#pragma once

#include <algorithm>
#include <cstddef>

#include "bfs/circuit.hpp"

namespace bfs {

/// The number of edges that a step reads.
inline EdgeCount frontier_edges(const Circuit& circuit) {
  EdgeCount edges = 0;
  for (const NodeId v : circuit.frontier) edges += circuit.offsets[v + 1] - circuit.offsets[v];
  return edges;
}

/// A bound on that number, for a frontier with no repeats.
inline EdgeCount most_edges(std::size_t frontier_size, EdgeCount longest_row, EdgeCount arcs) {
  return std::min(arcs, frontier_size * std::min<EdgeCount>(longest_row, kNoNode));
}

/// The most that a strategy must be ready for.
struct StepLoad {
  std::size_t frontier_size;
  EdgeCount edges;
  EdgeCount longest_row;

  static StepLoad of(const Circuit& circuit) {
    StepLoad load{circuit.frontier.size(), frontier_edges(circuit), 0};
    for (std::size_t v = 0; v < circuit.nodes.size(); ++v) {
      load.longest_row = std::max(load.longest_row, circuit.offsets[v + 1] - circuit.offsets[v]);
    }
    return load;
  }
};

}  // namespace bfs
