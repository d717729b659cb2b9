// Jobs of searches that may each cover much of the graph.

#pragma once

#include "batch/resident.hpp"

namespace bfs {

/// Fills the totals and the histogram, or the matrix. There must be a source.
void search_whole(Runner& runner, const Searches& searches, bool results_on_device = false);

/// Gives receive(position, row) every node's depth for each source, in order, without a whole
/// matrix.
void stream_rows(Runner& runner, std::span<const NodeId> sources, Depth max_depth,
                 const BatchSearcher::Receiver<Depth>& receive);

}  // namespace bfs
