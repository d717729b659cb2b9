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

/// In an undirected graph, a head also holds a node's out-neighbors. The node must have one.
__device__ inline Head head_of(const SearchView& search, NodeId v) {
  const GraphView& graph = search.graph;
  if (search.limits.degrees.enterable_nodes != search.limits.nodes) {
    v = __ldg(graph.first_head + v / kWarpSize) +
        count_bits(__ldg(graph.enterable + v / kWarpSize) & ((1U << v % kWarpSize) - 1));
  }
  return Head(__ldg(graph.heads + v));
}

/// Claims the targets with `key`, and queues those whose depth it lowers.
template <unsigned kEdges>
__device__ void sprint_claim(const SearchView& search, const NodeId (&targets)[kEdges], Key key,
                             SprintQueue next) {
  Depth old_depths[kEdges];
  bool leads_on[kEdges];
#pragma unroll
  for (unsigned k = 0; k < kEdges; ++k)
    old_depths[k] = targets[k] == kNoNode ? 0 : depth_of(atomicMin(search.keys + targets[k], key));
  // Read while the claims are under way, a head or an offset is in L1 when the next level needs it.
#pragma unroll
  for (unsigned k = 0; k < kEdges; ++k) {
    leads_on[k] =
        targets[k] != kNoNode &&
        (search.limits.sprints_by_heads ? head_of(search, targets[k]).neighbor(1, 0) != Head::kNone
                                        : search.graph.out.degree(targets[k]) != 0);
  }
#pragma unroll
  for (unsigned k = 0; k < kEdges; ++k) {
    if (old_depths[k] <= depth_of(key) || !leads_on[k]) continue;
    const unsigned slot = atomicAdd(next.size, 1);
    if (slot < kSprintCapacity) next.nodes[slot] = targets[k];
  }
}

/// 2^shift lanes share a row, and each has `kEdges` claims under way. Returns false for a hub, and
/// in a late sprint for any row that is longer than its lanes.
template <unsigned kEdges, class IsLate>
__device__ bool sprint_row(const SearchView& search, Key key, int shift, SprintQueue next,
                           const IsLate& is_late) {
  const unsigned lane = threadIdx.x & ((1U << shift) - 1);
  NodeId targets[kEdges];
  // A row that its head holds spares the level one of its two trips to memory.
  if (search.limits.sprints_by_heads) {
    if (const Head head = head_of(search, parent_of(key)); head.is_whole_short_row()) {
#pragma unroll
      for (unsigned k = 0; k < kEdges; ++k) {
        const NodeId v = head.neighbor(lane + (k << shift), 0);
        targets[k] = v == Head::kNone ? kNoNode : v;
      }
      sprint_claim(search, targets, key, next);
      return true;
    }
  }
  const RowsView& out = search.graph.out;
  const EdgeCount begin = out.begin(parent_of(key));
  const auto length = static_cast<unsigned>(out.end(parent_of(key)) - begin);
  if (length > 1U << shift &&
      (length >> shift > search.limits.tuning.sprint_lane_edges || is_late()))
    return false;
  const NodeId* const row = out.neighbors + begin;
  for (unsigned edge = lane; edge < length; edge += kEdges << shift) {
#pragma unroll
    for (unsigned k = 0; k < kEdges; ++k)
      targets[k] = edge + (k << shift) < length ? __ldg(row + edge + (k << shift)) : kNoNode;
    sprint_claim(search, targets, key, next);
  }
  return true;
}

__device__ inline void sprint(const Level& level) {
  const SearchView& search = level.search;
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

  // 2^widest lanes take a usual row in one trip.
  const unsigned mean_degree = ceil_div(static_cast<unsigned>(list.edges), list.rows);
  const int widest =
      search.limits.sprints_by_heads ? 2 : 33 - __clz(static_cast<int>(mean_degree - 1));
  const SearchTuning& tuning = search.limits.tuning;
  const float push_ns = tuning.long_phase_ns + static_cast<float>(list.edges) * tuning.push_edge_ns;
  const auto level_clocks = static_cast<long long>(push_ns * tuning.sprint_clocks_per_ns);

  const auto expand = [&](unsigned step, SprintQueue next) {
    const auto is_late = [&] { return clock64() - block.start_clock > (step + 2) * level_clocks; };
    // 2^shift lanes share a row: as many as the block can spare and a usual row can use.
    const int spare = __clz(static_cast<int>(size - 1)) - __clz(kSearchBlockSize - 1);
    const int shift = max(0, min(widest, spare));
    for (unsigned slot = threadIdx.x >> shift; slot < size; slot += kSearchBlockSize >> shift) {
      const Key key = make_key(start + step + 1, queue(step)[slot]);
      if (shift == widest ? sprint_row<1>(search, key, shift, next, is_late)
                          : sprint_row<4>(search, key, shift, next, is_late))
        continue;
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
    if (threadIdx.x >> widest < size) {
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
