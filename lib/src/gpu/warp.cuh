// Helpers with which the 32 lanes of a warp, each holding a different amount of work, share it out
// evenly. All 32 lanes must call them together.

#pragma once

#include <cooperative_groups.h>
#include <cooperative_groups/scan.h>

#include "bfs/types.hpp"
#include "gpu/context.hpp"

namespace bfs::cuda {

inline constexpr unsigned kAllLanes = 0xFFFF'FFFF;

/// threadIdx.x % kWarpSize, read anew each time, so that a long kernel keeps no register for it.
__device__ inline unsigned lane_id() {
  unsigned lane = 0;
  asm volatile("mov.u32 %0, %%laneid;" : "=r"(lane));
  return lane;
}

/// Blocks vary fastest, so that a little work still spreads over all multiprocessors.
__device__ inline unsigned warp_in_grid() {
  return threadIdx.x / kWarpSize * gridDim.x + blockIdx.x;
}
__device__ inline unsigned warps_in_grid() { return blockDim.x / kWarpSize * gridDim.x; }

template <class T>
__device__ T from_lane(T value, unsigned lane) {
  return __shfl_sync(kAllLanes, value, static_cast<int>(lane));
}

__device__ inline unsigned count_bits(unsigned word) { return static_cast<unsigned>(__popc(word)); }

/// The position of the lowest set bit. There must be one.
__device__ inline unsigned lowest_bit(unsigned word) {
  return static_cast<unsigned>(__ffs(static_cast<int>(word)) - 1);
}

/// The sum of `own` over the lanes up to and including this one.
template <class T>
__device__ T sum_through_lane(T own) {
  namespace cg = cooperative_groups;
  return cg::inclusive_scan(cg::tiled_partition<kWarpSize>(cg::this_thread_block()), own);
}

/// Numbers the items of all lanes 0, 1, 2, ... in lane order.
class WarpItems {
 public:
  __device__ explicit WarpItems(unsigned own_count) {
    end_ = sum_through_lane(own_count);
    first_ = end_ - own_count;
    total_ = from_lane(end_, kWarpSize - 1);
  }

  /// The number of this lane's first item.
  [[nodiscard]] __device__ unsigned first() const { return first_; }
  [[nodiscard]] __device__ unsigned total() const { return total_; }

  /// The lane that holds `item`: a binary search through the lanes' registers.
  [[nodiscard]] __device__ unsigned owner(unsigned item) const {
    unsigned lane = 0;
#pragma unroll
    for (unsigned stride = kWarpSize / 2; stride > 0; stride /= 2) {
      if (from_lane(end_, lane + stride - 1) <= item) lane += stride;
    }
    return lane;
  }

 private:
  unsigned first_;
  unsigned end_;
  unsigned total_;
};

/// A run of a neighbor list, and a value that the visitor gets with each of its edges.
struct Row {
  EdgeCount begin = 0;
  unsigned length = 0;
  unsigned tag = 0;
};

inline constexpr unsigned kLoadsInFlight = 4;

/// Calls visit(tags, neighbors) with a few edges of the lanes' rows at a time, padded with kNoNode.
/// Consecutive lanes take consecutive edges, so the loads coalesce and no lane waits for a longer
/// row.
template <class Pointer, class Visit>
__device__ void for_each_edge_batch_in_warp(const Pointer& neighbors, Row row, const Visit& visit) {
  const WarpItems edges(row.length);
  const EdgeCount origin = row.begin - edges.first();

  for (unsigned batch = 0; batch < edges.total(); batch += kLoadsInFlight * kWarpSize) {
    NodeId targets[kLoadsInFlight];
    unsigned tags[kLoadsInFlight];
#pragma unroll
    for (unsigned k = 0; k < kLoadsInFlight; ++k) {
      targets[k] = kNoNode;
      if (batch + k * kWarpSize >= edges.total()) continue;
      const unsigned edge = batch + k * kWarpSize + lane_id();
      const unsigned owner = edges.owner(edge);
      const EdgeCount position = from_lane(origin, owner) + edge;
      tags[k] = from_lane(row.tag, owner);
      // A streaming load: edges are read once, and should not push node state out of the cache.
      if (edge < edges.total()) targets[k] = __ldcs(neighbors + position);
    }
    visit(tags, targets);
  }
}

/// Makes visit(tag, neighbor) into a visitor of such batches.
template <class Visit>
__device__ auto edge_by_edge(const Visit& visit) {
  return [&](const unsigned* tags, const NodeId* targets) {
#pragma unroll
    for (unsigned k = 0; k < kLoadsInFlight; ++k) {
      if (targets[k] != kNoNode) visit(tags[k], targets[k]);
    }
  };
}

template <class Pointer, class Visit>
__device__ void for_each_edge_in_warp(const Pointer& neighbors, Row row, const Visit& visit) {
  for_each_edge_batch_in_warp(neighbors, row, edge_by_edge(visit));
}

}  // namespace bfs::cuda
