// Two independent ways to know that a search was right.

#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "bfs/batch.hpp"
#include "graph/graph_part.hpp"

namespace bfs::app {

struct ReferenceResult {
  std::vector<Visit> visits;
  std::vector<std::int8_t> outputs;
};

/// The plain sequential search that defines the result. The rows may be in any order.
ReferenceResult reference_search(Rows rows, const Query& query);

/// For a whole search of a plain graph from one source: the number of nodes that are not one level
/// below their lowest in-neighbor of least depth. Only the right result has none.
NodeId count_wrong_visits(const GraphPart& part, NodeId source, std::span<const Visit> visits);

/// The nodes of a search up to a depth, ascending.
std::vector<Distance> distances_of(std::span<const Visit> visits, Depth max_depth);

}  // namespace bfs::app
