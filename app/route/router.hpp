// Maze routing (Lee, 1961): a search spreads from one end until it meets the other. Every way back
// through falling depths is then a shortest route, and among those one with the fewest bends is
// taken.

#pragma once

#include <span>
#include <vector>

#include "bfs/search.hpp"
#include "route/grid_map.hpp"

namespace bfs::app {

/// A node for each cell, and an edge between open neighbors.
Graph graph_of_map(const GridMap& map);

struct Route {
  std::vector<NodeId> cells;  ///< with both ends; empty if there is none
  NodeId bends = 0;
};

/// `visits` are of a search from one cell. It reads only their depths, so all devices give one
/// route.
Route straightest_route(const GridMap& map, std::span<const Visit> visits, NodeId to);

}  // namespace bfs::app
