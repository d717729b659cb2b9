// A Centrality from the sizes of a search's levels. Every engine adds them from depth 1 upward, so
// that the real numbers are rounded alike.

#pragma once

#include <cstdint>
#include <vector>

#include "base/host_device.hpp"
#include "bfs/batch.hpp"

namespace bfs {

/// The level must not be empty.
BFS_HOST_DEVICE inline void add_level(Centrality& totals, Depth depth, NodeId size) {
  totals.reached += size;
  totals.eccentricity = depth;
  totals.depth_sum += std::uint64_t{depth} * size;
  totals.harmonic += static_cast<double>(size) / depth;
}

BFS_HOST_DEVICE inline void add_closeness(Centrality& totals, NodeId nodes) {
  if (totals.depth_sum == 0) return;
  const double others = totals.reached - 1;
  totals.closeness = others / static_cast<double>(totals.depth_sum) * (others / (nodes - 1));
}

inline Centrality centrality_of(std::span<const NodeId> level_sizes, NodeId nodes) {
  Centrality totals;
  for (Depth depth = 1; depth < level_sizes.size(); ++depth)
    add_level(totals, depth, level_sizes[depth]);
  add_closeness(totals, nodes);
  return totals;
}

/// Nodes by depth, over many searches. Engines leave depth 0 to their caller.
struct Histogram {
  std::vector<std::uint64_t> counts;

  void add(Depth depth, std::uint64_t nodes) {
    if (depth >= counts.size()) counts.resize(std::size_t{depth} + 1);
    counts[depth] += nodes;
  }
  void add(const Histogram& other) {
    for (Depth depth = 0; depth < other.counts.size(); ++depth) add(depth, other.counts[depth]);
  }
};

}  // namespace bfs
