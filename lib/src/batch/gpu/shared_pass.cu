// Up to 1,024 searches that share each pass over the edges (Then et al., VLDB 2014).
//
// A node has a mask of the searches that have reached it, and a warp holds it, a word in each lane.
// In each level a node takes the OR of its in-neighbors' masks, and stops reading its row when no
// live search is missing. Levels read one array of masks and write the other; a node that does not
// change is not written, so what it has seen is the OR of the two.

#include <algorithm>

#include "batch/costs.hpp"
#include "batch/gpu/method.cuh"
#include "batch/gpu/row_pieces.cuh"
#include "batch/gpu/sliced_counters.cuh"
#include "gpu/bitmap.cuh"

#ifndef PULL_BLOCKS
#define PULL_BLOCKS 3
#endif
#ifndef PULL_FLIGHT
#define PULL_FLIGHT 8
#endif

namespace bfs::cuda {
namespace {

constexpr unsigned kPullBlockSize = 512;
constexpr unsigned kPassWidth = kGpuPassWidth;

/// What the kernels of a level tell each other.
struct PassState {
  unsigned live[kWarpSize];    // a mask of the searches that are not over
  unsigned found[kPassWidth];  // by the last level, in SlicedCounters' order
  unsigned long long changed_arcs;
  bool is_narrow;  // only the neighbors of changed nodes are tried
  bool has_new_sources;
  bool is_over;
};

struct PassView {
  SearchesView searches;
  PiecesView in;
  PiecesView out;
  unsigned mask_words;
  unsigned bitmap_words;
  EdgeCount narrow_arcs;
  PassState* state;
  unsigned* open;  // nodes that some live search may still reach

  Depth level;
  unsigned* now;
  unsigned* next;
  unsigned* changed;  // by the level before
  unsigned* changed_next;
  unsigned* near;  // out-neighbors of those
  unsigned* near_next;

  [[nodiscard]] __device__ std::size_t own_word(NodeId v) const {
    return std::size_t{v} * mask_words + lane_id();
  }
};

__global__ void open_nodes(const __grid_constant__ PassView pass) {
  const auto v = static_cast<NodeId>(thread_in_grid());
  const unsigned bits = __ballot_sync(kAllLanes, v < pass.in.nodes && pass.in.rows.degree(v) != 0);
  if (lane_id() == 0 && v < pass.in.nodes) pass.open[v / kWarpSize] = bits;
}

/// A thread for each search: counts its last level, starts it or ends it.
__global__ void __launch_bounds__(kPassWidth) begin_level(const __grid_constant__ PassView pass) {
  const SearchesView& searches = pass.searches;
  PassState& state = *pass.state;
  const unsigned search = threadIdx.x;
  unsigned& counter = state.found[lane_id() * kWarpSize + search / kWarpSize];
  const unsigned found = counter;
  counter = 0;
  bool is_live = false;
  bool is_new = false;
  if (search < searches.count) {
    const Depth start = searches.starts[search];
    const Depth depth = pass.level - min(pass.level, start);
    is_new = pass.level == start;
    if (is_new) {
      const NodeId source = searches.sources[search];
      atomicOr(pass.now + std::size_t{source} * pass.mask_words + search / kWarpSize,
               1U << lane_id());
      set_bit(pass.changed, source);
      atomicAdd(&state.changed_arcs, static_cast<unsigned long long>(pass.out.rows.degree(source)));
      searches.totals[search] = {};
      if (searches.matrix != nullptr) searches.entry(search, source) = 0;
    } else if (found > 0) {
      Centrality totals = searches.totals[search];
      searches.count_level(totals, depth, found);
      add_closeness(totals, searches.nodes);
      searches.totals[search] = totals;
    }
    // One that has yet to start is live too, so that no node is closed to it.
    is_live = pass.level < start || ((is_new || found > 0) && depth < searches.max_depth);
  }
  const unsigned live = __ballot_sync(kAllLanes, is_live);
  if (lane_id() == 0) state.live[search / kWarpSize] = live;
  const bool goes_on = __syncthreads_or(is_live);
  const bool has_new_sources = __syncthreads_or(is_new);
  if (search != 0) return;
  state.is_over = !goes_on;
  state.has_new_sources = has_new_sources;
  state.is_narrow = atomicExch(&state.changed_arcs, 0ULL) < pass.narrow_arcs;
}

__global__ void __launch_bounds__(kBlockSize) mark_near(const __grid_constant__ PassView pass) {
  if (pass.state->is_over) return;
  for (auto word = thread_in_grid(); word < pass.bitmap_words; word += threads_in_grid()) {
    pass.changed_next[word] = pass.near_next[word] = 0;
  }
  if (!pass.state->is_narrow) return;
  pass.out.for_each([&](NodeId u) { return has_bit(pass.changed, u); },
                    [&](const Piece& piece) {
                      for_each_edge_in_warp(
                          pass.out.rows.neighbors, {piece.begin, piece.length},
                          [&](unsigned /*tag*/, NodeId v) { set_bit(pass.near, v); });
                    });
}

/// Takes from `missing`, this lane's word, what the changed ones of some neighbors have. `list` is
/// the warp's own shared memory.
__device__ unsigned gather_masks(const PassView& pass, const NodeId* neighbors, unsigned length,
                                 unsigned missing, NodeId* list) {
  constexpr unsigned kInFlight = PULL_FLIGHT;
  const unsigned* const words = pass.now + lane_id();
  for (unsigned first = 0; first < length; first += kWarpSize) {
    const NodeId u = first + lane_id() < length ? __ldcs(neighbors + first + lane_id()) : kNoNode;
    const bool is_changed = u != kNoNode && has_bit(pass.changed, u);
    const unsigned lanes = __ballot_sync(kAllLanes, is_changed);
    const unsigned count = count_bits(lanes);
    if (is_changed) list[count_bits(lanes & ((1U << lane_id()) - 1))] = u;
    __syncwarp();
    for (unsigned at = 0; at < count; at += kInFlight) {
      // A lane that misses nothing loads nothing, which spares its sector of each mask.
      const unsigned loads = missing == 0 ? 0 : count - at;
      unsigned loaded[kInFlight];
#pragma unroll
      for (unsigned k = 0; k < kInFlight; ++k) {
        loaded[k] = k < loads ? __ldg(words + std::size_t{list[at + k]} * pass.mask_words) : 0;
      }
#pragma unroll
      for (const unsigned word : loaded) missing &= ~word;
      if (!__any_sync(kAllLanes, missing != 0)) break;
    }
    __syncwarp();
    if (!__any_sync(kAllLanes, missing != 0)) break;
  }
  return missing;
}

__device__ void write_depths(const PassView& pass, NodeId v, unsigned fresh) {
  for (; fresh != 0; fresh &= fresh - 1) {
    const unsigned search = lane_id() * kWarpSize + lowest_bit(fresh);
    pass.searches.entry(search, v) = pass.level + 1 - pass.searches.starts[search];
  }
}

__global__ void __launch_bounds__(kPullBlockSize, PULL_BLOCKS)
    pull_masks(const __grid_constant__ PassView pass) {
  __shared__ unsigned found[kPassWidth];
  __shared__ alignas(16) NodeId lists[kPullBlockSize];
  __shared__ unsigned long long changed_arcs;
  PassState& state = *pass.state;
  if (state.is_over) return;
  for (unsigned i = threadIdx.x; i < kPassWidth; i += kPullBlockSize) found[i] = 0;
  if (threadIdx.x == 0) changed_arcs = 0;
  __syncthreads();

  const unsigned live = state.live[lane_id()];
  const bool is_narrow = state.is_narrow;
  const bool has_new_sources = state.has_new_sources;
  SlicedCounters counters(found);
  unsigned long long own_arcs = 0;
  const auto is_tried = [&](NodeId v) {
    return (!is_narrow || has_bit(pass.near, v)) && has_bit(pass.open, v);
  };
  pass.in.for_each(is_tried, [&](const Piece& own) {
    const bool has_piece = own.node != kNoNode;
    const unsigned whole_rows = __ballot_sync(kAllLanes, own.is_whole_row);
    // A node that the last level wrote has all that it has seen in `now`.
    const unsigned current =
        __ballot_sync(kAllLanes, has_piece && own.is_whole_row && !has_new_sources &&
                                     has_bit(pass.changed, own.node));
    bool is_changed = false;
    bool is_closed = false;
    for (unsigned lanes = __ballot_sync(kAllLanes, has_piece); lanes != 0; lanes &= lanes - 1) {
      const unsigned lane = lowest_bit(lanes);
      const NodeId v = from_lane(own.node, lane);
      const std::size_t word = pass.own_word(v);
      unsigned wanted = live;
      if (live != 0) wanted &= ~__ldg(pass.now + word);
      if (live != 0 && (current >> lane & 1) == 0) wanted &= ~__ldcg(pass.next + word);
      const unsigned missing =
          gather_masks(pass, pass.in.rows.neighbors + from_lane(own.begin, lane),
                       from_lane(own.length, lane), wanted, lists + threadIdx.x - lane_id());
      unsigned fresh = wanted ^ missing;
      const bool closes = !__any_sync(kAllLanes, missing != 0);
      const bool changes = __any_sync(kAllLanes, fresh != 0);
      if (lane_id() == lane) {
        is_closed = closes;
        is_changed = changes;
      }
      if (!changes) continue;
      if (live != 0 && (whole_rows >> lane & 1) != 0) {
        pass.next[word] = live ^ missing;  // searches that are over no longer matter
      } else if (live != 0) {
        fresh &= ~atomicOr(pass.next + word, live ^ missing);  // another piece may have been first
      }
      counters.add(fresh);
      if (pass.searches.matrix != nullptr) write_depths(pass, v, fresh);
    }
    if (is_closed) atomicAnd(pass.open + own.node / kWarpSize, ~(1U << own.node % kWarpSize));
    if (is_changed) {
      const unsigned bit = 1U << own.node % kWarpSize;
      const bool is_first = (atomicOr(pass.changed_next + own.node / kWarpSize, bit) & bit) == 0;
      if (is_first) own_arcs += pass.out.rows.degree(own.node);
    }
  });

  counters.flush();
  if (own_arcs != 0) atomicAdd(&changed_arcs, own_arcs);
  __syncthreads();
  for (unsigned i = threadIdx.x; i < kPassWidth; i += kPullBlockSize) {
    if (found[i] != 0) atomicAdd(state.found + i, found[i]);
  }
  if (threadIdx.x == 0 && changed_arcs != 0) atomicAdd(&state.changed_arcs, changed_arcs);
}

class SharedPass final : public Method {
 public:
  SharedPass(const DeviceCsr& graph, std::size_t width, const BatchTuning& tuning)
      : context_(graph.context),
        nodes_(graph.node_count()),
        bitmap_words_(ceil_div(nodes_, kWarpSize)),
        narrow_arcs_(graph.arc_count() / tuning.narrow_share),
        pull_blocks_(occupancy(pull_masks, kPullBlockSize) * context_.card().multiprocessors),
        in_(context_, graph.in, tuning.piece_arcs),
        out_(context_, graph.out, tuning.piece_arcs),
        masks_(context_, 2 * ceil_div<std::size_t>(width, kWarpSize) * nodes_),
        bitmaps_(context_, std::size_t{5} * bitmap_words_),
        state_(context_, 1) {}

  void run(const SearchesView& searches, std::span<const NodeId> /*host*/) override {
    constexpr unsigned kFirstLevels = 8;
    constexpr unsigned kMostLevels = 64;
    cudaStream_t stream = context_.stream();
    const PassView first = view(searches, 0);
    check(
        cudaMemsetAsync(masks_.data(), 0, 2 * sizeof(unsigned) * first.mask_words * nodes_, stream),
        "filling memory");
    fill_bytes(bitmaps_, 0, stream);
    fill_bytes(state_, 0, stream);
    open_nodes<<<blocks_for(nodes_), kBlockSize, 0, stream>>>(first);

    // The host queues levels ahead, and looks only now and then whether the searches are over.
    Depth level = 0;
    do {
      const Depth stop = level + std::clamp(level / 4, level == 0 ? kFirstLevels : 4, kMostLevels);
      for (; level < stop; ++level) {
        const PassView pass = view(searches, level);
        begin_level<<<1, kPassWidth, 0, stream>>>(pass);
        mark_near<<<resident_blocks(context_.card()), kBlockSize, 0, stream>>>(pass);
        pull_masks<<<pull_blocks_, kPullBlockSize, 0, stream>>>(pass);
      }
      check_launch();
    } while (!download_one(context_, state_.data()).is_over);
  }

 private:
  [[nodiscard]] PassView view(const SearchesView& searches, Depth level) const {
    const unsigned mask_words = ceil_div(searches.count, kWarpSize);
    const unsigned turn = level % 2;
    const auto masks = [&](std::size_t i) { return masks_.data() + i * mask_words * nodes_; };
    const auto bitmap = [&](std::size_t i) { return bitmaps_.data() + i * bitmap_words_; };
    return {.searches = searches,
            .in = in_.view(),
            .out = out_.view(),
            .mask_words = mask_words,
            .bitmap_words = bitmap_words_,
            .narrow_arcs = narrow_arcs_,
            .state = state_.data(),
            .open = bitmap(4),
            .level = level,
            .now = masks(turn),
            .next = masks(1 - turn),
            .changed = bitmap(turn),
            .changed_next = bitmap(1 - turn),
            .near = bitmap(2 + turn),
            .near_next = bitmap(3 - turn)};
  }

  Context context_;
  NodeId nodes_;
  unsigned bitmap_words_;
  EdgeCount narrow_arcs_;
  unsigned pull_blocks_;
  RowPieces in_;
  RowPieces out_;
  DeviceVector<unsigned> masks_;
  DeviceVector<unsigned> bitmaps_;
  DeviceVector<PassState> state_;
};

}  // namespace

MethodPtr make_shared_pass(const DeviceCsr& graph, const Setup& setup, const BatchTuning& tuning) {
  return std::make_unique<SharedPass>(graph, setup.at_once, tuning);
}

}  // namespace bfs::cuda
