#pragma once

#include "bfs/components.hpp"
#include "bfs/graph.hpp"

namespace bfs {

/// Arcs count in either direction.
Components weak_components(const Graph& graph);

/// Two nodes are in one if each reaches the other.
Components strong_components(const Graph& graph);

/// From the lowest node of each node's component.
Components number_components(std::vector<NodeId> lowest);

}  // namespace bfs
