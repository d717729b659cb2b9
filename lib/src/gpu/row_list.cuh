// A list of rows that carries the running total of their lengths, so that the grid can split it
// by edge with no separate scan: one atomicAdd reserves a row's slot and its edge numbers together.

#pragma once

#include <bit>
#include <cstdint>

#include "bfs/error.hpp"
#include "gpu/list_size.hpp"
#include "gpu/runtime.cuh"
#include "gpu/warp.cuh"

namespace bfs::cuda {

struct RowList {
  unsigned* items;        // what the caller knows each row by
  EdgeCount* first_edge;  // the total length of the rows before it
  unsigned row_bits;

  /// The split of a PackedSize that holds both counts.
  static unsigned row_bits_for(std::uint64_t rows, EdgeCount edges) {
    const auto bits = static_cast<unsigned>(std::bit_width(rows | 1));
    if (edges >> (64 - bits) != 0) throw GpuOutOfMemory("too many edges for the GPU's counters");
    return bits;
  }

  [[nodiscard]] __device__ PackedSize one_row(EdgeCount length) const {
    return length << row_bits | 1;
  }
  [[nodiscard]] __host__ __device__ unsigned rows(PackedSize size) const {
    return static_cast<unsigned>(size & ((PackedSize{1} << row_bits) - 1));
  }
  [[nodiscard]] __host__ __device__ EdgeCount edges(PackedSize size) const {
    return size >> row_bits;
  }

  [[nodiscard]] __host__ __device__ ListSize unpack(PackedSize size) const {
    return {rows(size), edges(size)};
  }

  /// The list that starts `skipped` slots further on.
  [[nodiscard]] __device__ RowList after(unsigned skipped) const {
    return {items + skipped, first_edge + skipped, row_bits};
  }

  /// Writes the row that was reserved when the list had size `at`.
  __device__ void put(PackedSize at, unsigned item) const {
    items[rows(at)] = item;
    first_edge[rows(at)] = edges(at);
  }

  /// Lanes that call this together share one atomic.
  __device__ void append(PackedSize* size, unsigned item, EdgeCount length) const {
    const auto lanes = cooperative_groups::coalesced_threads();
    const PackedSize through = cooperative_groups::inclusive_scan(lanes, one_row(length));
    const auto last = static_cast<int>(lanes.size() - 1);
    const PackedSize start = lanes.thread_rank() + 1 == lanes.size() ? atomicAdd(size, through) : 0;
    put(lanes.shfl(start, last) + through - one_row(length), item);
  }

  /// A row at most 31 before the one that holds `edge`. The warp probes 32 places at a time.
  [[nodiscard]] __device__ unsigned row_near(EdgeCount edge, unsigned row_count) const {
    unsigned low = 0;
    for (unsigned span = row_count; span > kWarpSize;) {
      span = ceil_div(span, kWarpSize);
      const unsigned probe = low + lane_id() * span;
      const bool starts_before = probe < row_count && first_edge[probe] <= edge;
      low += (count_bits(__ballot_sync(kAllLanes, starts_before)) - 1) * span;
    }
    return low;
  }
};

/// Calls visit(tags, neighbors) with all edges of the list, an equal share in each warp of the
/// grid. row_of(item) gives a row's begin and tag.
template <class Pointer, class RowOf, class Visit>
__device__ void for_each_edge_batch_in_grid(const RowList& list, ListSize size,
                                            const Pointer& neighbors, const RowOf& row_of,
                                            const Visit& visit) {
  const unsigned row_count = size.rows;
  const EdgeCount edge_count = size.edges;
  const EdgeCount share = ceil_div<EdgeCount>(edge_count, threads_in_grid()) * kWarpSize;
  const EdgeCount from = warp_in_grid() * share;
  const EdgeCount to = min(from + share, edge_count);
  if (from >= to) return;

  for (unsigned first = list.row_near(from, row_count);; first += kWarpSize) {
    const unsigned i = first + lane_id();
    const unsigned item = i < row_count ? __ldcs(list.items + i) : 0;
    const EdgeCount row_from = i < row_count ? __ldcs(list.first_edge + i) : edge_count;
    const EdgeCount row_to = i + 1 < row_count ? __ldcs(list.first_edge + i + 1) : edge_count;
    const EdgeCount own_from = max(row_from, from);
    const EdgeCount own_to = min(row_to, to);
    Row row;
    if (own_from < own_to) {
      row = row_of(item);
      row.begin += own_from - row_from;
      row.length = static_cast<unsigned>(own_to - own_from);
    }
    for_each_edge_batch_in_warp(neighbors, row, visit);
    if (__any_sync(kAllLanes, row_to >= to)) return;
  }
}

/// The same, with visit(tag, neighbor) for each edge.
template <class Pointer, class RowOf, class Visit>
__device__ void for_each_edge_in_grid(const RowList& list, ListSize size, const Pointer& neighbors,
                                      const RowOf& row_of, const Visit& visit) {
  for_each_edge_batch_in_grid(list, size, neighbors, row_of, edge_by_edge(visit));
}

}  // namespace bfs::cuda
