#pragma once

#include "bfs/components.hpp"
#include "bfs/graph.hpp"

namespace bfs {

/// Arcs count in either direction.
Components weak_components(const Graph& graph);

/// Two nodes are in one if each reaches the other.
Components strong_components(const Graph& graph);

/// Of a forest in which each node points to a lower one, and the root of a component to itself.
Components number_components(std::vector<NodeId> up);

}  // namespace bfs
