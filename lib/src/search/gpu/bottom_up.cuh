// Bottom-up levels (Beamer, Asanovic and Patterson, SC 2012): every unreached node looks for a
// parent. Any reached in-neighbor is in the frontier, and rows are sorted, so the first reached one
// is the lowest parent and no atomic is needed.
//
// Most nodes find it in their head, or in a second one. The rest read their own row: a lane alone
// at first, and then with its warp. A warp that keeps its block waiting leaves the rest of its rows
// to the whole grid, which bounds the cost of a pull that comes too early.

#pragma once

#include "gpu/warp_bits.cuh"
#include "search/gpu/head.cuh"
#include "search/gpu/level.cuh"

namespace bfs::cuda {

/// A warp's view of one bottom-up level. It works on tiles of up to 32 bitmap words, one per lane.
class Puller {
 public:
  __device__ Puller(const Level& level, const unsigned* reached)
      : level_(level),
        graph_(level.search.graph),
        reached_(reached),
        depth_(level.plan().depth + 1) {}

  struct Answers {
    unsigned found;
    unsigned undecided;
  };

  static constexpr unsigned kInFlight = 2;  // heads in each lane

  /// Tests the heads of the nodes in `open`, this lane's word. It resets the keys in `stale` just
  /// ahead of the tests: a sector that has been written whole need not be read from memory.
  [[nodiscard]] __device__ Answers try_heads(const ulonglong2* all_heads, NodeId tile_start,
                                             unsigned open, unsigned enterable, unsigned first_head,
                                             unsigned stale) const {
    const WarpBits nodes(open);
    const bool is_dense = nodes.total() > 10 * kWarpSize && all_heads == graph_.heads;
    unsigned found = 0;
    unsigned undecided = 0;
    unsigned reset_words = __any_sync(kAllLanes, stale != 0) ? 0 : kWarpSize;
    const auto reset_through = [&](unsigned word) {
      for (; reset_words <= word; ++reset_words) {
        if ((from_lane(stale, reset_words) >> lane_id() & 1) == 0) continue;
        level_.search.keys[tile_start + reset_words * kWarpSize + lane_id()] = kUnseen;
      }
      __syncwarp();
    };
    for (unsigned batch = 0; batch < nodes.total(); batch += kInFlight * kWarpSize) {
      NodeId ids[kInFlight];
      Head heads[kInFlight];
      NodeId parents[kInFlight];
      unsigned last_word = 0;
#pragma unroll
      for (unsigned k = 0; k < kInFlight; ++k) {
        if (batch + k * kWarpSize >= nodes.total()) continue;
        const unsigned item = batch + k * kWarpSize + lane_id();
        const auto [lane, bit] = nodes.locate(item);
        const ulonglong2* const head = all_heads + from_lane(first_head, lane) +
                                       count_bits(from_lane(enterable, lane) & ((1U << bit) - 1));
        ids[k] = tile_start + lane * kWarpSize + bit;
        last_word = lane;
        if (item >= nodes.total()) continue;
        heads[k] = Head(__ldcs(head));
        if (is_dense) asm("prefetch.global.L2 [%0];" : : "l"(head + kHeadsAhead));
      }
      if (reset_words < kWarpSize) reset_through(from_lane(last_word, kWarpSize - 1));
      probe_heads(heads, parents);
#pragma unroll
      for (unsigned k = 0; k < kInFlight; ++k) {
        const bool has_parent = parents[k] != kNoNode;
        if (has_parent) settle(ids[k], parents[k]);
        found |= nodes.vote(batch + k * kWarpSize, has_parent);
        undecided |= nodes.vote(batch + k * kWarpSize, !has_parent && heads[k].row_goes_on());
      }
    }
    reset_through(kWarpSize - 1);
    return {nodes.keep(found), nodes.keep(undecided)};
  }

  /// Tests the rest of the rows of the nodes in `open`, and returns those that have a parent.
  [[nodiscard]] __device__ unsigned try_rows(NodeId tile_start, unsigned open) {
    constexpr unsigned kFewRows = 8;
    unsigned found = 0;
    unsigned skipped = 0;
    // Short passes, with the undecided nodes dealt out anew each time, keep the lanes busy.
    for (; __any_sync(kAllLanes, open != 0); skipped += kPassLength) {
      const WarpBits nodes(open);
      if (skipped >= (nodes.total() < kFewRows ? 3 : 10) * kPassLength) break;
      if (skipped > 0 && runs_out_of_steps(2 * ceil_div(nodes.total(), kWarpSize))) break;
      const Answers answers = pass(tile_start, nodes, skipped);
      found |= answers.found;
      open = answers.undecided;
    }
    return found | try_long_rows(tile_start, open, skipped);
  }

 private:
  static constexpr unsigned kPassLength = 12;

  /// The part of a row that is still to be tested.
  struct Span {
    EdgeCount begin;
    EdgeCount end;
  };

  /// Counts the steps that the warp is about to take, if most of its block is waiting.
  __device__ bool runs_out_of_steps(unsigned steps) {
    const SearchTuning& tuning = level_.search.limits.tuning;
    const unsigned idle_warps = lane_id() == 0 ? atomicOr(&level_.block.idle_warps, 0) : 0;
    if (from_lane(idle_warps, 0) >= tuning.pull_idle_warps) late_steps_ += steps;
    return late_steps_ > tuning.pull_late_steps;
  }

  /// Tests the next few in-neighbors of each node, a lane to a row. `skipped` counts from the
  /// group of four in which the head ends.
  [[nodiscard]] __device__ Answers pass(NodeId tile_start, const WarpBits& nodes,
                                        unsigned skipped) const {
    unsigned found = 0;
    unsigned undecided = 0;
    for (unsigned batch = 0; batch < nodes.total(); batch += kWarpSize) {
      const auto [lane, bit] = nodes.locate(batch + lane_id());
      const NodeId v = tile_start + lane * kWarpSize + bit;
      NodeId parent = kNoNode;
      bool goes_on = false;
      if (batch + lane_id() < nodes.total()) {
        const Span row = rest_of_row(v);
        EdgeCount at = row.begin / 4 * 4 + skipped;
        const EdgeCount stop = min(row.end, at + kPassLength);
        for (; at < stop && parent == kNoNode; at += 4) {
          parent = first_reached(load_four(at), at, row);
        }
        if (parent != kNoNode) settle(v, parent);
        goes_on = parent == kNoNode && stop < row.end;
      }
      found |= nodes.vote(batch, parent != kNoNode);
      undecided |= nodes.vote(batch, goes_on);
    }
    return {nodes.keep(found), nodes.keep(undecided)};
  }

  /// Tests the rest of each row in `open` with the whole warp, and returns the nodes with a parent.
  [[nodiscard]] __device__ unsigned try_long_rows(NodeId tile_start, unsigned open,
                                                  unsigned skipped) {
    unsigned found = 0;
    while (const unsigned lanes = __ballot_sync(kAllLanes, open != 0)) {
      const unsigned lane = lowest_bit(lanes);
      const NodeId v = tile_start + lane * kWarpSize + lowest_bit(from_lane(open, lane));
      Span row = rest_of_row(v);
      row.begin = row.begin / 4 * 4 + skipped;
      const NodeId parent = search_together(row);
      if (parent == kNoNode && row.begin < row.end) break;
      if (lane_id() != lane) continue;
      if (parent != kNoNode) {
        settle(v, parent);
        found |= 1U << lowest_bit(open);
      }
      open &= open - 1;
    }
    for (; open != 0; open &= open - 1) {
      const NodeId v = tile_start + lane_id() * kWarpSize + lowest_bit(open);
      level_.next().append(&level_.tally().listed, v, graph_.in.degree(v));
    }
    __syncwarp();
    return found;
  }

  __device__ void settle(NodeId v, NodeId parent) const {
    __stcs(level_.search.keys + v, make_key(depth_, parent));
  }

  /// Probes are the scarce thing, so a node makes its next only when the last has missed.
  __device__ void probe_heads(const Head (&heads)[kInFlight], NodeId (&parents)[kInFlight]) const {
    NodeId candidates[kInFlight] = {};
#pragma unroll
    for (NodeId& parent : parents) parent = kNoNode;
#pragma unroll
    for (unsigned place = 0; place < Head::kLong; ++place) {
      unsigned words[kInFlight];
      bool any_wanted = false;
#pragma unroll
      for (unsigned k = 0; k < kInFlight; ++k) {
        candidates[k] = heads[k].neighbor(place, candidates[k]);
        const bool wanted = parents[k] == kNoNode && candidates[k] != Head::kNone;
        words[k] = wanted ? reached_[candidates[k] / kWarpSize] : 0;
        any_wanted |= wanted;
      }
      if (place > 0 && !__any_sync(kAllLanes, any_wanted)) return;
#pragma unroll
      for (unsigned k = 0; k < kInFlight; ++k) {
        if ((words[k] >> candidates[k] % kWarpSize & 1) != 0) parents[k] = candidates[k];
      }
    }
  }

  /// Four neighbors in one load. `at` is a multiple of 4.
  [[nodiscard]] __device__ uint4 load_four(EdgeCount at) const {
    const auto* const group = reinterpret_cast<const uint4*>(graph_.in.neighbors + at);
    return __ldg(at < graph_.last_group_start ? group : graph_.last_group);
  }

  /// The first reached one of the four neighbors from `at` that lie in `span`.
  [[nodiscard]] __device__ NodeId first_reached(uint4 four, EdgeCount at, Span span) const {
    const NodeId candidates[] = {four.x, four.y, four.z, four.w};
    unsigned words[4];
#pragma unroll
    for (unsigned k = 0; k < 4; ++k) {
      words[k] =
          at + k >= span.begin && at + k < span.end ? reached_[candidates[k] / kWarpSize] : 0;
    }
    NodeId first = kNoNode;
#pragma unroll
    for (unsigned k = 4; k-- > 0;) {
      if ((words[k] >> candidates[k] % kWarpSize & 1) != 0) first = candidates[k];
    }
    return first;
  }

  [[nodiscard]] __device__ Span rest_of_row(NodeId v) const {
    const unsigned in_head = has_bit(graph_.long_heads, v) ? Head::kLong : Head::kShort;
    // The last two of a long second head are tested again, which saves a bitmap.
    const unsigned in_second = graph_.second_heads != nullptr ? Head::kShort : 0;
    return {graph_.in.begin(v) + in_head + in_second, graph_.in.end(v)};
  }

  /// All lanes pass the same span, which begins at a multiple of 4.
  __device__ NodeId search_together(Span& span) {
    for (; span.begin < span.end && !runs_out_of_steps(1); span.begin += 4 * kWarpSize) {
      const EdgeCount at = span.begin + 4 * lane_id();
      const NodeId parent = at < span.end ? first_reached(load_four(at), at, span) : kNoNode;
      const unsigned hits = __ballot_sync(kAllLanes, parent != kNoNode);
      if (hits != 0) return from_lane(parent, lowest_bit(hits));
    }
    return kNoNode;
  }

  const Level& level_;
  const GraphView& graph_;
  const unsigned* reached_;
  Depth depth_;
  unsigned late_steps_ = 0;
};

/// `reached_anywhere` is level.reached(), unless the rows hold ids of a larger graph.
__device__ inline void pull(const Level& level, const unsigned* reached_anywhere) {
  const GraphView& graph = level.search.graph;
  Puller puller(level, reached_anywhere);
  // The largest tiles that give every warp the same number of them.
  const unsigned warp_words = ceil_div(graph.words, warps_in_grid());
  const unsigned tile_words = ceil_div(warp_words, ceil_div(warp_words, kWarpSize));
  unsigned found_count = 0;

  for (unsigned tile = warp_in_grid() * tile_words; tile < graph.words;
       tile += warps_in_grid() * tile_words) {
    const unsigned word = tile + lane_id();
    const bool has_word = lane_id() < tile_words && word < graph.words;
    const unsigned reached = has_word ? level.reached()[word] : 0;
    const unsigned enterable = has_word ? graph.enterable[word] : 0;
    const unsigned first_head = has_word ? graph.first_head[word] : 0;
    const unsigned open = has_word ? enterable & ~reached & ~level.search.blocked_word(word) : 0;

    unsigned stale = has_word && !level.plan().keys_are_reset ? ~reached : 0;
    unsigned found = 0;
    unsigned undecided = open;
    const ulonglong2* heads = graph.heads;
    for (; heads != nullptr && __any_sync(kAllLanes, (undecided | stale) != 0); stale = 0) {
      const auto answers =
          puller.try_heads(heads, tile * kWarpSize, undecided, enterable, first_head, stale);
      found |= answers.found;
      undecided = answers.undecided;
      heads = heads == graph.heads ? graph.second_heads : nullptr;
    }
    found |= puller.try_rows(tile * kWarpSize, undecided);
    if (has_word) level.other_bitmap()[word] = reached | found;
    found_count += count_bits(found);
  }
  level.count_found(found_count);
  if (lane_id() == 0) atomicAdd(&level.block.idle_warps, 1);
}

/// Finishes a bottom-up level: the rows that the warps left over, split by edge.
__device__ inline void pull_long(const Level& level, const unsigned* reached_anywhere) {
  const RowsView& in = level.search.graph.in;
  const Depth depth = level.plan().depth + 1;
  const auto row_of = [&](NodeId v) { return Row{in.begin(v), 0, v}; };
  const auto claim = [&](NodeId v, NodeId parent) {
    Key* const key = level.search.keys + v;
    if (!has_bit(reached_anywhere, parent) || __ldcg(key) < make_key(depth, parent)) return;
    // The bit tells whether the node is new: a spread that gave way to this pull may have set its
    // key.
    atomicMin(key, make_key(depth, parent));
    const unsigned bit = 1U << v % kWarpSize;
    if ((atomicOr(level.other_bitmap() + v / kWarpSize, bit) & bit) == 0) level.count_found(1);
  };
  for_each_edge_in_grid(level.next(), level.plan().long_rows, in.neighbors, row_of, claim);
}

}  // namespace bfs::cuda
