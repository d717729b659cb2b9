#pragma once

#include <cstdint>
#include <functional>
#include <vector>

#include "bfs/graph.hpp"

namespace bfs {

enum class GraphKind : std::uint8_t {
  kron,      ///< Graph500's Kronecker graph on 2^size nodes
  uniform,   ///< uniformly random edges on 2^size nodes
  maze,      ///< a size x size grid with a fifth of its cells walled off
  mesh,      ///< a size x size x size grid
  star,      ///< node 0 joined to all others, of 2^size
  lollipop,  ///< a uniform graph on 2^size nodes, and from its last node a path 1/256 as long
  // Models of real families on 2^size nodes; see family_models.hpp.
  road,
  chip,
  small_world,
  tree,
  social,
  web,
};

struct GraphRecipe {
  GraphKind kind = GraphKind::kron;
  unsigned size = 0;
  unsigned edge_factor = 16;  ///< edges drawn per node, for kron, uniform and social
  std::uint32_t seed = 0;
  bool shuffled = false;  ///< renumber the nodes at random
  bool directed = false;  ///< keep each edge in the direction it was drawn
};

/// A recipe gives one graph with any number of threads. Throws InputError.
Graph generate_graph(const GraphRecipe& recipe);

inline constexpr unsigned kLeastSourceDegree = 3;

/// A fixed pseudo-random choice of nodes that have `least_degree` out-neighbors, or of any nodes
/// if such are rare. Empty for an empty graph.
std::vector<NodeId> benchmark_sources(const Graph& graph, unsigned count,
                                      unsigned least_degree = kLeastSourceDegree);
std::vector<NodeId> benchmark_sources(NodeId nodes, unsigned count,
                                      const std::function<bool(NodeId)>& suits);

}  // namespace bfs
