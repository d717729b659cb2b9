// Jobs of searches that may each cover much of the graph.

#pragma once

#include "batch/resident.hpp"

namespace bfs {

/// The mean of the nodes and arcs that a few of the searches read. None counts for more than four
/// large ones, so that a single hub decides nothing.
double sample_work(BatchEngine& engine, std::span<const NodeId> sources, Depth max_depth,
                   EdgeCount large);

/// Fills the totals and the histogram, or the matrix. There must be a source.
void search_whole(Runner& runner, const Searches& searches, bool results_on_device = false);

/// Gives receive(position, row) every node's depth for each source, in order, without a whole
/// matrix.
void stream_rows(Runner& runner, std::span<const NodeId> sources, Depth max_depth,
                 const BatchSearcher::Receiver<Depth>& receive);

}  // namespace bfs
