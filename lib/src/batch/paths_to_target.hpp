#pragma once

#include <span>
#include <vector>

#include "bfs/search.hpp"

namespace bfs {

/// The path of lowest parents from each source to one target, or none. `to_target` is a search from
/// the target against the arcs.
std::vector<std::vector<NodeId>> paths_to_target(const Graph& graph,
                                                 std::span<const Visit> to_target,
                                                 std::span<const NodeId> sources);

}  // namespace bfs
