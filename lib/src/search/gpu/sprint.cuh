// The sprint: many narrow levels between two grid barriers.
//
// On a deep graph a level is little work, and its time is the barrier and the trips to the global
// list. So each block takes a share of the frontier and searches on from it alone, with its queues
// in shared memory. A block that runs ahead may claim a node at too great a depth; the slower block
// then lowers the key and expands the node again. Every true claim is made in the end, and no false
// one is lower, so at the barrier all keys up to the agreed depth are exact.
//
// A block gives up if it meets a hub, fills its queue or falls behind the pace of plain levels. It
// then says how far the keys can be trusted.

#pragma once

#include "search/gpu/head.cuh"
#include "search/gpu/level.cuh"

namespace bfs::cuda {

struct SprintQueue {
  NodeId* nodes;
  unsigned* size;  // counts past the capacity
};

/// One level of a sprint. With `kByHeads`, a row that its head holds is taken from there, which
/// spares the level a trip to memory. That needs an undirected graph, whose heads hold out-edges.
template <bool kByHeads>
struct SprintLevel {
  const Level& level;
  Depth depth;  // of the nodes that it finds
  SprintQueue next;
  int lane_bits;             // 2^lane_bits lanes share a row
  long long clocks_allowed;  // since the sprint began

  /// Returns false for a hub, and in a late sprint for any row that is longer than its lanes.
  [[nodiscard]] __device__ bool expand(NodeId parent) const {
    const unsigned lanes = 1U << lane_bits;
    const unsigned lane = threadIdx.x & (lanes - 1);
    if (kByHeads) {
      if (const Head head = head_of(parent); head.is_whole_short_row()) {
        if (const NodeId v = head.short_neighbor(lane); v != Head::kNone) claim(parent, v);
        return true;
      }
    }
    const RowsView& out = level.search.graph.out;
    const EdgeCount begin = out.begin(parent);
    const auto length = static_cast<unsigned>(out.end(parent) - begin);
    if (length > lanes &&
        (length >> lane_bits > level.search.limits.tuning.sprint_lane_edges || is_late()))
      return false;
    const NodeId* const row = out.neighbors + begin;
    for (unsigned edge = lane; edge < length; edge += lanes) claim(parent, __ldg(row + edge));
    return true;
  }

 private:
  /// Queues `v` if the claim lowers its depth.
  ///
  /// A level takes as long as its chain of trips to memory, so the claim and the look at v's row
  /// must be under way together. A branch between them would wait for the first answer. So would a
  /// test of the depth alone, after which the compiler reuses the register of the key's other half.
  __device__ void claim(NodeId parent, NodeId v) const {
    const Key old = atomicMin(level.search.keys + v, make_key(depth, parent));
    const bool goes_on = leads_on(v);
    if (!goes_on || old <= make_key(depth, kMaxNodes)) return;
    const unsigned slot = atomicAdd(next.size, 1);
    if (slot < kSprintCapacity) next.nodes[slot] = v;
  }

  /// What this reads is then in the L1 cache when the next level needs it.
  [[nodiscard]] __device__ bool leads_on(NodeId v) const {
    return kByHeads ? head_of(v).neighbor(1, 0) != Head::kNone
                    : level.search.graph.out.degree(v) != 0;
  }

  /// The node must have a neighbor.
  [[nodiscard]] __device__ Head head_of(NodeId v) const {
    const SearchView& search = level.search;
    if (search.limits.degrees.enterable_nodes != search.limits.nodes) {
      v = __ldg(search.graph.first_head + v / kWarpSize) +
          count_bits(__ldg(search.graph.enterable + v / kWarpSize) & ((1U << v % kWarpSize) - 1));
    }
    return Head(__ldg(search.graph.heads + v));
  }

  [[nodiscard]] __device__ bool is_late() const {
    return clock64() - level.block.start_clock > clocks_allowed;
  }
};

template <bool kByHeads>
__device__ void sprint(const Level& level) {
  BlockState& block = level.block;
  const ListSize list = level.plan().list;
  const Depth start = level.plan().depth;
  const unsigned levels = level.plan().pace.levels();
  const auto queue = [&](unsigned step) { return block.stage + step % 2 * kSprintCapacity; };
  const auto give_up_at = [&](Depth depth) { atomicMax(&level.tally().inexact, ~depth); };

  const unsigned share = ceil_div(list.rows, gridDim.x);
  const unsigned first = min(list.rows, blockIdx.x * share);
  unsigned size = min(share, list.rows - first);
  if (threadIdx.x < size) block.stage[threadIdx.x] = level.frontier().items[first + threadIdx.x];
  if (threadIdx.x == 0) block.sprint_sizes[0] = 0;
  __syncthreads();

  // A usual row has a lane for each of its edges.
  static_assert(Head::kShort == 1U << 2);
  const unsigned mean_degree = ceil_div(static_cast<unsigned>(list.edges), list.rows);
  const int lane_bits = kByHeads ? 2 : 32 - __clz(static_cast<int>(mean_degree - 1));
  const SearchTuning& tuning = level.search.limits.tuning;
  const float push_ns = tuning.long_phase_ns + static_cast<float>(list.edges) * tuning.push_edge_ns;
  const auto level_clocks = static_cast<long long>(push_ns * tuning.sprint_clocks_per_ns);

  const auto expand = [&](unsigned step, SprintQueue next) {
    const SprintLevel<kByHeads> own{level, start + step + 1, next, lane_bits,
                                    (step + 2) * level_clocks};
    for (unsigned slot = threadIdx.x >> lane_bits; slot < size;
         slot += kSearchBlockSize >> lane_bits) {
      if (own.expand(queue(step)[slot])) continue;
      give_up_at(start + step);
      atomicMax(next.size, kSprintCapacity + 1);  // which ends the loop over the levels
      return;
    }
  };

  // Three sizes: one is read, one is counted up and one is cleared, so a level needs one barrier.
  // Idle warps go straight to it, since their instructions would hold up the few that work.
  unsigned step = 0;
  for (unsigned counted = 0; step < levels && size > 0 && size <= kSprintCapacity; ++step) {
    const unsigned cleared = counted == 2 ? 0 : counted + 1;
    if (threadIdx.x >> lane_bits < size) {
      if (threadIdx.x == 0) block.sprint_sizes[cleared] = 0;
      expand(step, {queue(step + 1), block.sprint_sizes + counted});
    }
    __syncthreads();
    size = block.sprint_sizes[counted];
    counted = cleared;
  }

  if (size <= kSprintCapacity) {
    level.list_nodes(queue(step), size);
  } else if (threadIdx.x == 0) {
    give_up_at(start + step);
  }
}

static_assert(kSprintShare <= kSearchBlockSize, "a thread loads each node of a share");

}  // namespace bfs::cuda
