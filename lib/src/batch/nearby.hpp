#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "bfs/graph.hpp"

namespace bfs {

/// The positions of `sources`, in an order in which each `group` of them lie close together. Close
/// sources arrive everywhere at nearly the same level. It takes about as long as one plain search.
std::vector<std::size_t> nearby_order(const Graph& graph, std::span<const NodeId> sources,
                                      std::size_t group);

}  // namespace bfs
