// The sprint: many narrow levels between two grid barriers.
//
// On a deep graph a level is little work, and its time is the barrier and the trips to the global
// list. So each block takes a share of the frontier and searches on from it alone, with its queues
// in shared memory. A block that runs ahead may claim a node at too great a depth; the slower block
// then lowers the key and expands the node again. Every true claim is made in the end, and no false
// one is lower, so at the barrier all keys up to the agreed depth are exact.
//
// A block that meets a hub or fills its queue gives up, and says how far the keys can be trusted.

#pragma once

#include "search/gpu/level.cuh"

namespace bfs::cuda {

struct SprintQueue {
  NodeId* nodes;
  unsigned* size;  // counts past the capacity
};

/// Claims every `stride`-th neighbor in [edge, end) at `depth`.
__device__ inline void sprint_row(const SearchView& search, NodeId parent, EdgeCount edge,
                                  EdgeCount end, unsigned stride, Depth depth, SprintQueue next) {
  constexpr unsigned kInFlight = 4;
  const RowsView& out = search.graph.out;
  for (; edge < end; edge += kInFlight * stride) {
    NodeId targets[kInFlight];
    Depth old_depths[kInFlight];
    bool has_edges[kInFlight];
#pragma unroll
    for (unsigned k = 0; k < kInFlight; ++k) {
      targets[k] = edge + k * stride < end ? __ldg(out.neighbors + edge + k * stride) : kNoNode;
    }
#pragma unroll
    for (unsigned k = 0; k < kInFlight; ++k) {
      old_depths[k] = 0;
      if (targets[k] == kNoNode) continue;
      old_depths[k] = depth_of(atomicMin(search.keys + targets[k], make_key(depth, parent)));
    }
    // Read while the claims are under way, the offsets are in L1 when the next level needs them.
#pragma unroll
    for (unsigned k = 0; k < kInFlight; ++k) {
      has_edges[k] = targets[k] != kNoNode && out.degree(targets[k]) != 0;
    }
#pragma unroll
    for (unsigned k = 0; k < kInFlight; ++k) {
      if (old_depths[k] <= depth || !has_edges[k]) continue;
      const unsigned slot = atomicAdd(next.size, 1);
      if (slot < kSprintCapacity) next.nodes[slot] = targets[k];
    }
  }
}

__device__ inline void sprint(const Level& level) {
  const SearchView& search = level.search;
  BlockState& block = level.block;
  const ListSize list = level.plan().list;
  const Depth start = level.plan().depth;
  const unsigned levels = level.plan().pace.levels();
  // Three sizes: one is read, one is counted up and one is cleared, so a level needs one barrier.
  const auto queue = [&](unsigned step) {
    return SprintQueue{block.stage + step % 2 * kSprintCapacity, block.sprint_sizes + step % 3};
  };
  const auto give_up_at = [&](Depth depth) { atomicMax(&level.tally().inexact, ~depth); };

  const unsigned share = ceil_div(list.rows, gridDim.x);
  const unsigned first = min(list.rows, blockIdx.x * share);
  unsigned size = min(share, list.rows - first);
  if (threadIdx.x < size) block.stage[threadIdx.x] = level.frontier().items[first + threadIdx.x];
  if (threadIdx.x == 0) *queue(1).size = 0;
  __syncthreads();

  const unsigned mean_degree = ceil_div(static_cast<unsigned>(list.edges), list.rows);
  const int widest = 32 - __clz(static_cast<int>(mean_degree - 1));
  unsigned step = 0;
  for (; step < levels && size > 0 && size <= kSprintCapacity; ++step) {
    if (threadIdx.x == 0) *queue(step + 2).size = 0;
    // 2^shift lanes share a row: as many as the block can spare and a usual row can use.
    const int spare = __clz(static_cast<int>(size - 1)) - __clz(kSearchBlockSize - 1);
    const int shift = max(0, min(widest, spare));
    for (unsigned slot = threadIdx.x >> shift; slot < size; slot += kSearchBlockSize >> shift) {
      const NodeId parent = queue(step).nodes[slot];
      const EdgeCount begin = search.graph.out.begin(parent);
      const EdgeCount end = search.graph.out.end(parent);
      if (end - begin > search.limits.tuning.sprint_row_limit) {
        give_up_at(start + step);
      } else {
        sprint_row(search, parent, begin + (threadIdx.x & ((1U << shift) - 1)), end, 1U << shift,
                   start + step + 1, queue(step + 1));
      }
    }
    __syncthreads();
    size = *queue(step + 1).size;
  }

  if (size <= kSprintCapacity) {
    level.list_nodes(queue(step).nodes, size);
  } else if (threadIdx.x == 0) {
    give_up_at(start + step);
  }
}

static_assert(kSprintShare <= kSearchBlockSize, "a thread loads each node of a share");

}  // namespace bfs::cuda
