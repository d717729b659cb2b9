// The spread: a top-down level that reads its frontier from one bitmap and marks the next in
// another. The frontier is expanded in the order of its ids, which keeps the reads of rows
// together, and only an edge into an unreached node makes an atomic.

#pragma once

#include "search/gpu/marks.cuh"

namespace bfs::cuda {

/// Claims the unreached targets and counts the new ones. All tests are under way at once, and then
/// all claims.
template <unsigned kEdges>
__device__ unsigned claim_unreached(const Level& level, const NodeId* parents,
                                    const NodeId* targets) {
  const SearchView& search = level.search;
  const unsigned* const reached = level.reached();
  unsigned* const reached_next = level.other_bitmap();
  const Depth depth = level.plan().depth + 1;
  unsigned words[kEdges];
#pragma unroll
  for (unsigned k = 0; k < kEdges; ++k) {
    const unsigned word = targets[k] / kWarpSize;
    words[k] = targets[k] == kNoNode ? ~0U : reached[word] | search.blocked_word(word);
  }
#pragma unroll
  for (unsigned k = 0; k < kEdges; ++k) {
    const unsigned bit = 1U << targets[k] % kWarpSize;
    if ((words[k] & bit) != 0) continue;
    words[k] = atomicOr(reached_next + targets[k] / kWarpSize, bit);
    atomicMin(search.keys + targets[k], make_key(depth, parents[k]));
  }
  unsigned found = 0;
#pragma unroll
  for (unsigned k = 0; k < kEdges; ++k) found += ~words[k] >> targets[k] % kWarpSize & 1;
  return found;
}

/// Adds the rows of a warp's nodes to the batch, or lists those that are too long for a block.
__device__ inline void add_rows(const Level& level, unsigned count) {
  const RowsView& out = level.search.graph.out;
  RowBatch& batch = level.block.batch;
  Row row;
  if (threadIdx.x < count) {
    row.tag = batch.nodes[threadIdx.x];
    row.begin = out.begin(row.tag);
    const EdgeCount degree = out.end(row.tag) - row.begin;
    if (degree <= level.search.limits.tuning.spread_row_limit) {
      row.length = static_cast<unsigned>(degree);
    } else {
      level.next().append(&level.tally().listed, row.tag, degree);
    }
  }
  const WarpItems edges(row.length);
  const unsigned at = from_lane(
      lane_id() == 0 ? atomicAdd(&batch.size, edges.total() << RowBatch::kWarpBits | 1) : 0, 0);
  const unsigned slot = RowBatch::rows(at) + lane_id();
  const unsigned first_edge = RowBatch::edges(at) + edges.first();
  batch.parents[slot] = row.tag;
  batch.first_edges[slot] = first_edge;
  batch.origins[slot] = row.begin - first_edge;
}

/// Consecutive threads take consecutive edges, so a hub holds the block up no longer than its
/// share.
template <unsigned kEdges>
__device__ void spread_rows(const Level& level, unsigned rows, unsigned edges) {
  const RowBatch& batch = level.block.batch;
  const unsigned widest_step = 1U << (31 - __clz(static_cast<int>(rows - 1)));
  unsigned found = 0;
  for (unsigned first = threadIdx.x; first < edges; first += kEdges * kSearchBlockSize) {
    NodeId parents[kEdges];
    NodeId targets[kEdges];
#pragma unroll
    for (unsigned k = 0; k < kEdges; ++k) {
      const unsigned edge = first + k * kSearchBlockSize;
      targets[k] = kNoNode;
      if (edge >= edges) continue;
      // After the first probe, a power of two of rows is left.
      unsigned row = batch.first_edges[rows - widest_step] <= edge ? rows - widest_step : 0;
      for (unsigned step = widest_step / 2; step > 0; step /= 2) {
        if (batch.first_edges[row + step] <= edge) row += step;
      }
      parents[k] = batch.parents[row];
      targets[k] = __ldcs(level.search.graph.out.neighbors + (batch.origins[row] + edge));
    }
    found += claim_unreached<kEdges>(level, parents, targets);
  }
  level.count_found(found);
}

/// Idle warps go straight to the barriers: in a small level, their instructions would be the cost.
__device__ inline void spread_batch(const Level& level, unsigned count) {
  if (threadIdx.x - lane_id() < count) add_rows(level, count);
  __syncthreads();
  const unsigned size = level.block.batch.size;
  if (RowBatch::edges(size) > kSearchBlockSize) {
    spread_rows<kLoadsInFlight>(level, RowBatch::rows(size), RowBatch::edges(size));
  } else if (threadIdx.x < RowBatch::edges(size)) {
    spread_rows<1>(level, RowBatch::rows(size), RowBatch::edges(size));
  }
}

__device__ inline void spread_list(const Level& level) {
  const RowsView& out = level.search.graph.out;
  unsigned found = 0;
  for_each_edge_batch_in_grid(
      level.frontier(), level.plan().list, out.neighbors,
      [&](NodeId v) { return Row{out.begin(v), 0, v}; },
      [&](const NodeId* parents, const NodeId* targets) {
        found += claim_unreached<kLoadsInFlight>(level, parents, targets);
      });
  level.count_found(found);
}

/// From a marked frontier, or from a listed one. Either way, the older bitmap must catch up.
__device__ inline void spread(const Level& level) {
  const unsigned* const reached = level.reached();
  unsigned* const older = level.other_bitmap();
  if (level.plan().list.rows > 0) {
    for (auto word = thread_in_grid(); word < level.search.graph.words; word += threads_in_grid()) {
      if (const unsigned bits = reached[word] & ~older[word]; bits != 0)
        atomicOr(older + word, bits);
    }
    spread_list(level);
    return;
  }
  for_each_marked_batch(
      level, [&](unsigned word, unsigned marks) { atomicOr(older + word, marks); },
      [&](unsigned count) { spread_batch(level, count); });
}

}  // namespace bfs::cuda
