// Top-down levels: every edge out of the frontier claims its target, and the least claim stays.

#pragma once

#include "search/gpu/level.cuh"
#include "search/gpu/sweep.cuh"

namespace bfs::cuda {

/// Returns whether `v` is new, and then stages it.
__device__ inline bool claim_key(const Level& level, Depth depth, NodeId parent, NodeId v) {
  if (atomicMin(level.search.keys + v, make_key(depth, parent)) != kUnseen) return false;
  set_bit(level.reached(), v);
  level.stage(v);
  return true;
}

/// For a frontier with few edges: claims go straight to the keys.
__device__ inline void push(const Level& level) {
  const Depth depth = level.plan().depth + 1;
  unsigned found = 0;
  level.for_each_frontier_edge(
      [&](NodeId parent, NodeId v) { found += claim_key(level, depth, parent, v) ? 1 : 0; });
  level.count_found(found);
  level.list_staged();
}

/// For a frontier with many edges: claims go to a window that stays in the L2 cache, where atomics
/// are several times as fast. Nothing waits for their results. But those on one node take turns, so
/// where there are hubs a claim is first checked against the L1 cache, whose copy is never too low.
__device__ inline void scatter(const Level& level) {
  NodeId* const claims = level.search.claims;
  const NodeId first = level.plan().window_start;
  const NodeId window_nodes = level.search.limits.tuning.window_nodes;
  const RowsView& out = level.search.graph.out;
  const bool has_hubs = level.search.limits.degrees.has_hubs;
  for_each_edge_batch_in_grid(
      level.frontier(), level.plan().list, out.neighbors,
      [&](NodeId v) { return Row{__ldcs(out.offsets + v), 0, v}; },
      [&](const NodeId* parents, const NodeId* targets) {
        NodeId seen[kLoadsInFlight];
#pragma unroll
        for (unsigned k = 0; k < kLoadsInFlight; ++k) {
          const NodeId at = targets[k] - first;
          const bool is_inside = targets[k] != kNoNode && at < window_nodes;
          seen[k] = is_inside ? kNoNode : 0;
          if (is_inside && has_hubs) seen[k] = claims[at];
        }
#pragma unroll
        for (unsigned k = 0; k < kLoadsInFlight; ++k) {
          if (parents[k] < seen[k]) atomicMin(claims + (targets[k] - first), parents[k]);
        }
      });
}

/// Turns the window's claims on unreached nodes into keys, in order, and leaves the window clear.
__device__ inline void gather(const Level& level) {
  const SearchView& search = level.search;
  const NodeId first = level.plan().window_start;
  const Depth depth = level.plan().depth + 1;
  const unsigned* const reached = level.reached();
  unsigned* const reached_next = level.other_bitmap();
  unsigned found = 0;
  sweep(
      first / kWarpSize,
      min(search.graph.words, (first + search.limits.tuning.window_nodes) / kWarpSize),
      [&](NodeId v) { return __ldcg(search.claims + (v - first)); },
      [&](unsigned word) { return reached[word] | search.blocked_word(word); },
      [&](NodeId v, NodeId parent, bool is_closed) {
        // Unclaimed nodes are written too: a sector that is written whole need not be read first.
        search.claims[v - first] = kNoNode;
        if (is_closed) return false;
        __stcs(search.keys + v, parent == kNoNode ? kUnseen : make_key(depth, parent));
        return parent != kNoNode;
      },
      [&](unsigned word, unsigned bits) {
        reached_next[word] = reached[word] | bits;
        found += count_bits(bits);
      });
  level.count_found(found);
}

}  // namespace bfs::cuda
