// What a move works with: the plan, the block's shared memory, and a way to list the next frontier.

#pragma once

#include "search/gpu/search_view.cuh"

namespace bfs::cuda {

inline constexpr unsigned kStageCapacity = 2 * kSprintCapacity;

/// A flag above a block's count of finds.
inline constexpr unsigned kWroteTally = 1U << 31;

/// A node for each thread, and their rows with the edges numbered from 0.
struct RowBatch {
  static constexpr unsigned kWarpBits = 6;
  __device__ static unsigned rows(unsigned size) { return size % (1U << kWarpBits) * kWarpSize; }
  __device__ static unsigned edges(unsigned size) { return size >> kWarpBits; }

  EdgeCount origins[kSearchBlockSize];  // plus an edge's number, its place among the neighbors
  unsigned first_edges[kSearchBlockSize];
  NodeId parents[kSearchBlockSize];
  NodeId nodes[kSearchBlockSize];
  unsigned size;  // the edges, above the number of warps that have added their rows
};

struct BlockState {
  /// Before each move.
  __device__ void clear_counts() { listing = found = staged = idle_warps = 0; }

  Planner plan;
  unsigned turn;  // which tally is being filled
  unsigned found;
  unsigned staged;  // counts past the capacity
  unsigned idle_warps;
  unsigned sprint_sizes[3];
  PackedSize reserved;
  PackedSize listing;
  long long start_clock;
  unsigned phase;
  union {
    NodeId stage[kStageCapacity];
    RowBatch batch;
  };
};

struct Level {
  const SearchView& search;
  BlockState& block;

  [[nodiscard]] __device__ const Planner& plan() const { return block.plan; }

  /// For writing. After a move in which no block asked for it, none waits to read it.
  [[nodiscard]] __device__ LevelTally& tally() const {
    atomicOr(&block.found, kWroteTally);
    return search.tallies[block.turn];
  }
  [[nodiscard]] __device__ RowList frontier() const {
    return search.lists.after(plan().list_start);
  }
  [[nodiscard]] __device__ RowList next() const { return frontier().after(plan().list.rows); }
  [[nodiscard]] __device__ unsigned* reached() const { return search.bitmap(plan().bitmap); }

  /// Some of the reached nodes: all but the frontier, if that is marked. A level that marks its
  /// finds makes this the newer bitmap.
  [[nodiscard]] __device__ unsigned* other_bitmap() const {
    return search.bitmap(1 - plan().bitmap);
  }

  __device__ void count_found(unsigned nodes) const {
    if (nodes != 0) atomicAdd(&block.found, nodes);
  }

  /// Calls visit(parent, neighbor) for every edge out of a listed frontier.
  template <class Visit>
  __device__ void for_each_frontier_edge(const Visit& visit) const {
    const RowsView& out = search.graph.out;
    const auto row_of = [&](NodeId v) { return Row{__ldcs(out.offsets + v), 0, v}; };
    for_each_edge_in_grid(frontier(), plan().list, out.neighbors, row_of, visit);
  }

  /// Adds a node to the next list, by way of a block queue that list_staged() empties.
  __device__ void stage(NodeId node) const {
    const unsigned slot = atomicAdd(&block.staged, 1);
    if (slot < kStageCapacity) {
      block.stage[slot] = node;
    } else if (const EdgeCount degree = search.graph.out.degree(node); degree != 0) {
      next().append(&tally().listed, node, degree);
    }
  }

  /// The whole block must call this.
  __device__ void list_staged() const {
    __syncthreads();
    list_nodes(block.stage, min(block.staged, kStageCapacity));
  }

  /// Lists those of the nodes that have an out-edge. Warps reserve their places in shared memory,
  /// and the block makes one atomic on the list. The whole block must call this.
  __device__ void list_nodes(const NodeId* nodes, unsigned count) const {
    constexpr unsigned kPerThread = 4;
    const RowList list = next();
    for (unsigned tile = 0; tile < count; tile += kPerThread * kSearchBlockSize) {
      const unsigned first = tile + threadIdx.x * kPerThread;
      const bool warp_has_nodes = first - lane_id() * kPerThread < count;
      unsigned degrees[kPerThread] = {};
      PackedSize at = 0;
      if (warp_has_nodes) {
#pragma unroll
        for (unsigned k = 0; k < kPerThread; ++k) {
          if (first + k < count)
            degrees[k] = static_cast<unsigned>(search.graph.out.degree(nodes[first + k]));
        }
        PackedSize own = 0;
#pragma unroll
        for (const unsigned degree : degrees) own += degree != 0 ? list.one_row(degree) : 0;
        const PackedSize through = sum_through_lane(own);
        const bool is_last = lane_id() == kWarpSize - 1;
        at = from_lane(is_last ? atomicAdd(&block.listing, through) : 0, kWarpSize - 1) + through -
             own;
      }
      __syncthreads();
      if (threadIdx.x == 0) {
        block.reserved = atomicAdd(&tally().listed, block.listing);
        block.listing = 0;
      }
      __syncthreads();
      if (!warp_has_nodes) continue;
      at += block.reserved;
#pragma unroll
      for (unsigned k = 0; k < kPerThread; ++k) {
        if (degrees[k] == 0) continue;
        list.put(at, nodes[first + k]);
        at += list.one_row(degrees[k]);
      }
    }
  }
};

}  // namespace bfs::cuda
