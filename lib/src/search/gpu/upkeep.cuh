// The moves that visit no new level: they start a search or change the frontier's form.

#pragma once

#include "search/gpu/marks.cuh"
#include "search/gpu/sweep.cuh"

namespace bfs::cuda {

/// Resets the key of every node but those whose bit is set in kept(word).
template <class Kept>
__device__ void reset_keys(const SearchView& search, const Kept& kept) {
  constexpr unsigned kPairs = kWarpSize / 2;  // in a word
  auto* const pairs = reinterpret_cast<ulonglong2*>(search.keys);
  const unsigned shift = 2 * (lane_id() % kPairs);
  for (unsigned first = warp_in_grid() * kSweepWords; first < search.graph.words;
       first += warps_in_grid() * kSweepWords) {
    const unsigned kept_word = kept(first + lane_id() % kSweepWords);
    const unsigned blocked_word = search.blocked_word(first + lane_id() % kSweepWords);
#pragma unroll
    for (unsigned k = 0; k < kSweepWords; k += 2) {
      const unsigned keep = from_lane(kept_word, k + lane_id() / kPairs) >> shift & 3;
      const unsigned blocked = from_lane(blocked_word, k + lane_id() / kPairs) >> shift;
      const ulonglong2 keys{(blocked & 1) != 0 ? kBlocked : kUnseen,
                            (blocked & 2) != 0 ? kBlocked : kUnseen};
      ulonglong2& pair = pairs[(first + k) * kPairs + lane_id()];
      if (keep == 0) pair = keys;
      if (keep == 1) pair.y = keys.y;
      if (keep == 2) pair.x = keys.x;
    }
  }
}

/// `first_node` is the id of node 0, if the graph is part of a larger one.
__device__ inline void seed(const Level& level, NodeId first_node = 0) {
  const SearchView& search = level.search;
  const NodeId first = search.first_source;
  const auto sources = [&](unsigned word) {
    if (search.has_more_sources) return level.other_bitmap()[word];
    return word == first / kWarpSize ? 1U << first % kWarpSize : 0;
  };
  if (search.limits.resets_late) {
    // The keys that the first push and the planner will look at.
    const RowsView& out = search.graph.out;
    for (auto edge = out.begin(first) + thread_in_grid(); edge < out.end(first);
         edge += threads_in_grid()) {
      search.keys[out.neighbors[edge]] = kUnseen;
    }
    if (thread_in_grid() == 0 && search.target != kNoNode && search.target != first) {
      search.keys[search.target] = kUnseen;
    }
  } else {
    reset_keys(search, sources);
  }
  const auto mark = [&](unsigned word) {
    return level.other_bitmap()[word] = level.reached()[word] = sources(word);
  };
  for_each_bit(search.graph.words, mark, [&](NodeId source) {
    search.keys[source] = make_key(0, first_node + source);
    level.count_found(1);
    level.stage(source);
  });
  level.list_staged();
}

/// Resets only the keys that the next push will claim.
__device__ inline void clear(const Level& level) {
  level.for_each_frontier_edge([&](NodeId /*parent*/, NodeId v) {
    if (!has_bit(level.reached(), v)) level.search.keys[v] = kUnseen;
  });
}

__device__ inline void reset(const Level& level) {
  reset_keys(level.search, [&](unsigned word) { return level.reached()[word]; });
}

__device__ inline void list_marked(const Level& level) {
  for_each_marked_batch(
      level, [](unsigned /*word*/, unsigned /*marks*/) {},
      [&](unsigned count) { level.list_nodes(level.block.batch.nodes, count); });
}

__device__ inline void rewind(const Level& level) {
  const SearchView& search = level.search;
  const Depth depth = level.plan().depth;
  unsigned* const reached = level.reached();
  unsigned found = 0;
  sweep(
      0, search.graph.words, [&](NodeId v) { return depth_of(search.keys[v]); },
      [&](unsigned word) { return search.blocked_word(word); },
      [&](NodeId v, Depth own_depth, bool is_blocked) {
        if (is_blocked) return false;
        if (own_depth == depth) level.stage(v);
        if (own_depth > depth && own_depth != kUnreached) search.keys[v] = kUnseen;
        return own_depth <= depth;
      },
      [&](unsigned word, unsigned bits) {
        reached[word] = bits;
        found += count_bits(bits);
      });
  level.count_found(found);
  level.list_staged();
}

}  // namespace bfs::cuda
