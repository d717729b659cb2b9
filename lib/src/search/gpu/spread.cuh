// A top-down level between two bitmaps. The frontier is expanded in the order of its ids, which
// keeps the reads of rows together, and only an edge into an unreached node makes an atomic.

#pragma once

#include "gpu/warp_bits.cuh"
#include "search/gpu/level.cuh"

namespace bfs::cuda {

class Spreader {
 public:
  __device__ explicit Spreader(const Level& level)
      : search_(level.search),
        reached_(level.reached()),
        next_(level.reached_next()),
        depth_(level.plan().depth + 1) {}

  /// All tests are under way at once, and then all claims.
  template <unsigned kEdges>
  __device__ void claim(const NodeId* parents, const NodeId* targets) {
    unsigned words[kEdges];
#pragma unroll
    for (unsigned k = 0; k < kEdges; ++k) {
      const unsigned word = targets[k] / kWarpSize;
      words[k] = targets[k] == kNoNode ? ~0U : reached_[word] | search_.blocked_word(word);
    }
#pragma unroll
    for (unsigned k = 0; k < kEdges; ++k) {
      const unsigned bit = 1U << targets[k] % kWarpSize;
      if ((words[k] & bit) != 0) continue;
      atomicMin(search_.keys + targets[k], make_key(depth_, parents[k]));
      words[k] = atomicOr(next_ + targets[k] / kWarpSize, bit);
    }
#pragma unroll
    for (unsigned k = 0; k < kEdges; ++k) found += ~words[k] >> targets[k] % kWarpSize & 1;
  }

  /// The next bitmap is an older one, and must gain what has been reached since.
  __device__ void catch_up(unsigned word, unsigned reached, unsigned next) const {
    if ((reached & ~next) != 0) atomicOr(next_ + word, reached);
  }

  unsigned found = 0;

 private:
  const SearchView& search_;
  const unsigned* reached_;
  unsigned* next_;
  Depth depth_;
};

__device__ inline void spread_list(const Level& level, const RowList& list, ListSize size) {
  const RowsView& out = level.search.graph.out;
  Spreader spreader(level);
  for_each_edge_in_grid(
      list, size, out.neighbors, [&](NodeId v) { return Row{out.begin(v), 0, v}; },
      [&](NodeId parent, NodeId v) { spreader.claim<1>(&parent, &v); });
  level.count_found(spreader.found);
}

/// From a marked frontier, or from a listed one.
__device__ inline void spread(const Level& level) {
  constexpr unsigned kSectorWords = 8;
  const GraphView& graph = level.search.graph;
  const bool is_listed = level.plan().list.rows > 0;
  Spreader spreader(level);
  // A warp's words come in runs from far apart, so that a frontier in one place is shared out.
  const unsigned warp_words = ceil_div(graph.words, warps_in_grid());
  const unsigned run = warp_words >= 2 * kSectorWords ? kSectorWords : 1;
  const unsigned runs = min(kWarpSize / run, ceil_div(warp_words, run));
  const unsigned tiles = ceil_div(graph.words, runs * run);

  for (unsigned tile = warp_in_grid(); tile < tiles; tile += warps_in_grid()) {
    const unsigned word = (lane_id() / run * tiles + tile) * run + lane_id() % run;
    unsigned frontier = 0;
    if (lane_id() < runs * run && word < graph.words) {
      const unsigned reached = level.reached()[word];
      if (!is_listed) frontier = reached & ~level.reached_before()[word];
      spreader.catch_up(word, reached, __ldcg(level.reached_next() + word));
    }
    if (!__any_sync(kAllLanes, frontier != 0)) continue;
    const WarpBits nodes(frontier);
    for (unsigned batch = 0; batch < nodes.total(); batch += kWarpSize) {
      const auto [lane, bit] = nodes.locate(batch + lane_id());
      Row row{.tag = from_lane(word, lane) * kWarpSize + bit};
      if (batch + lane_id() < nodes.total()) {
        row.begin = graph.out.begin(row.tag);
        const EdgeCount degree = graph.out.end(row.tag) - row.begin;
        if (degree <= level.search.limits.tuning.spread_row_limit) {
          row.length = static_cast<unsigned>(degree);
        } else {
          level.next().append(&level.tally().listed, row.tag, degree);
        }
      }
      for_each_edge_batch_in_warp(graph.out.neighbors, row,
                                  [&](const NodeId* parents, const NodeId* targets) {
                                    spreader.claim<kLoadsInFlight>(parents, targets);
                                  });
    }
  }
  level.count_found(spreader.found);
  if (is_listed) spread_list(level, level.frontier(), level.plan().list);
}

/// Finishes that level: the rows that were too long for a warp, split by edge.
__device__ inline void spread_long(const Level& level) {
  spread_list(level, level.next(), level.plan().long_rows);
}

}  // namespace bfs::cuda
