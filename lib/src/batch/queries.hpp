// The work behind BatchSearcher's calls. Their input has been checked already.

#pragma once

#include "batch/resident.hpp"

namespace bfs {

void stream_distances(Runner& runner, std::span<const NodeId> sources, Depth max_depth,
                      const BatchSearcher::Receiver<Distance>& receive);

/// Returns the distances. `receive` gets the paths, unless it is empty.
std::vector<Depth> search_pairs(Runner& runner, std::span<const Pair> pairs,
                                const BatchSearcher::Receiver<NodeId>& receive);

Diameter find_diameter(Resident& resident);

Betweenness find_betweenness(Runner& runner, std::span<const NodeId> sources,
                             const BetweennessOptions& options);

}  // namespace bfs
