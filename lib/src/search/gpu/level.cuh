// What a move works with: the plan, the block's shared memory, and a way to list the next frontier.

#pragma once

#include <cub/block/block_scan.cuh>

#include "search/gpu/search_view.cuh"

namespace bfs::cuda {

inline constexpr unsigned kStageCapacity = 2 * kSprintCapacity;

using ListScan = cub::BlockScan<PackedSize, kSearchBlockSize, cub::BLOCK_SCAN_WARP_SCANS>;

struct BlockState {
  Planner plan;
  unsigned phase;
  unsigned found;
  unsigned staged;  // counts past the capacity
  unsigned sprint_sizes[3];
  PackedSize reserved;
  ListScan::TempStorage scan;
  NodeId stage[kStageCapacity];
};

struct Level {
  const SearchView& search;
  BlockState& block;

  [[nodiscard]] __device__ const Planner& plan() const { return block.plan; }
  [[nodiscard]] __device__ Tally& tally() const { return search.tallies[block.phase % 3]; }
  [[nodiscard]] __device__ RowList frontier() const {
    return search.lists.after(plan().list_start);
  }
  [[nodiscard]] __device__ RowList next() const { return frontier().after(plan().list.rows); }
  [[nodiscard]] __device__ unsigned* reached() const { return search.bitmap(plan().bitmap); }

  /// Up to the level before, if the frontier is marked.
  [[nodiscard]] __device__ unsigned* reached_before() const {
    return search.bitmap((plan().bitmap + 2) % kBitmaps);
  }

  /// For the level after. Until then it holds some of the reached nodes.
  [[nodiscard]] __device__ unsigned* reached_next() const {
    return search.bitmap((plan().bitmap + 1) % kBitmaps);
  }

  __device__ void count_found(unsigned nodes) const {
    if (nodes != 0) atomicAdd(&block.found, nodes);
  }

  /// Calls visit(parent, neighbor) for every edge out of a listed frontier.
  template <class Visit>
  __device__ void for_each_frontier_edge(const Visit& visit) const {
    const RowsView& out = search.graph.out;
    const auto row_of = [&](NodeId v) { return Row{out.begin(v), 0, v}; };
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

  /// Lists those of the nodes that have an out-edge. The whole block must call this.
  __device__ void list_nodes(const NodeId* nodes, unsigned count) const {
    constexpr unsigned kPerThread = 4;
    const RowList list = next();
    for (unsigned tile = 0; tile < count; tile += kPerThread * kSearchBlockSize) {
      const unsigned first = tile + threadIdx.x * kPerThread;
      unsigned degrees[kPerThread];
      PackedSize own = 0;
#pragma unroll
      for (unsigned k = 0; k < kPerThread; ++k) {
        degrees[k] = first + k < count
                         ? static_cast<unsigned>(search.graph.out.degree(nodes[first + k]))
                         : 0;
      }
#pragma unroll
      for (const unsigned degree : degrees) own += degree != 0 ? list.one_row(degree) : 0;

      PackedSize at = 0;
      PackedSize total = 0;
      ListScan(block.scan).ExclusiveSum(own, at, total);
      if (threadIdx.x == 0) block.reserved = atomicAdd(&tally().listed, total);
      __syncthreads();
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
