// BatchSearcher's longer calls, on checked input.

#pragma once

#include "batch/engines.hpp"

namespace bfs {

void stream_distances(Engines& engines, std::span<const NodeId> sources, Depth max_depth,
                      const BatchSearcher::Receiver<Distance>& receive);

struct PairResults {
  Depth* distances;
  bool are_on_device = false;
  BatchSearcher::Receiver<NodeId> receive_path{};  ///< may be empty
};

void search_pairs(Engines& engines, std::span<const Pair> pairs, const PairResults& results);

Diameter find_diameter(Engines& engines);

}  // namespace bfs
