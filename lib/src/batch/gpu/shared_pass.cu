// The host's side of a shared pass, and the kernels that start each level.

#include <algorithm>

#include "batch/gpu/pass_view.cuh"
#include "gpu/bitmap.cuh"

namespace bfs::cuda {
namespace {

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
      atomicOr(&pass.now[std::size_t{source} * pass.mask_quads].x + search / kWarpSize,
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

class SharedPass final : public Method {
 public:
  SharedPass(const DeviceCsr& graph, std::size_t width, const BatchTuning& tuning)
      : context_(graph.context),
        nodes_(graph.node_count()),
        bitmap_words_(ceil_div(nodes_, kWarpSize)),
        narrow_arcs_(graph.arc_count() / tuning.narrow_share),
        pull_blocks_(pull_blocks(context_.card())),
        in_(context_, graph.in, tuning.piece_arcs),
        out_(context_, graph.out, tuning.piece_arcs),
        masks_(context_, 2 * ceil_div<std::size_t>(width, kQuadBits) * nodes_),
        bitmaps_(context_, std::size_t{5} * bitmap_words_),
        state_(context_, 1) {}

  void run(const SearchesView& searches, std::span<const NodeId> /*host*/) override {
    constexpr unsigned kFirstLevels = 8;
    constexpr unsigned kMostLevels = 64;
    cudaStream_t stream = context_.stream();
    const PassView first = view(searches, 0);
    thrust::fill_n(queued_on(stream), masks_.begin(), std::size_t{2} * first.mask_quads * nodes_,
                   uint4{});
    fill(bitmaps_, 0, stream);
    // As a value, the state would be more than a kernel's arguments can hold.
    check(cudaMemsetAsync(state_.raw(), 0, sizeof(PassState), stream), "filling memory");
    open_nodes<<<blocks_for(nodes_), kBlockSize, 0, stream>>>(first);

    // The host queues levels ahead, and looks only now and then whether the searches are over.
    Depth level = 0;
    do {
      const Depth stop = level + std::clamp(level / 4, level == 0 ? kFirstLevels : 4, kMostLevels);
      for (; level < stop; ++level) {
        const PassView pass = view(searches, level);
        begin_level<<<1, kPassWidth, 0, stream>>>(pass);
        mark_near<<<resident_blocks(context_.card()), kBlockSize, 0, stream>>>(pass);
        launch_pull(pass, pull_blocks_, stream);
      }
      check_launch();
    } while (!download_one(context_, state_.raw()).is_over);
  }

 private:
  [[nodiscard]] PassView view(const SearchesView& searches, Depth level) const {
    const unsigned mask_quads = ceil_div(searches.count, kQuadBits);
    const unsigned turn = level % 2;
    const auto masks = [&](std::size_t i) { return masks_.raw() + i * mask_quads * nodes_; };
    const auto bitmap = [&](std::size_t i) { return bitmaps_.raw() + i * bitmap_words_; };
    PassView pass{};
    pass.searches = searches;
    pass.in = in_.view();
    pass.out = out_.view();
    pass.mask_quads = mask_quads;
    pass.bitmap_words = bitmap_words_;
    pass.narrow_arcs = narrow_arcs_;
    pass.state = state_.raw();
    pass.open = bitmap(4);
    pass.level = level;
    pass.now = masks(turn);
    pass.next = masks(1 - turn);
    pass.changed = bitmap(turn);
    pass.changed_next = bitmap(1 - turn);
    pass.near = bitmap(2 + turn);
    pass.near_next = bitmap(3 - turn);
    return pass;
  }

  Context context_;
  NodeId nodes_;
  unsigned bitmap_words_;
  EdgeCount narrow_arcs_;
  unsigned pull_blocks_;
  RowPieces in_;
  RowPieces out_;
  DeviceVector<uint4> masks_;
  DeviceVector<unsigned> bitmaps_;
  DeviceVector<PassState> state_;
};

}  // namespace

MethodPtr make_shared_pass(const DeviceCsr& graph, const Setup& setup, const BatchTuning& tuning) {
  return std::make_unique<SharedPass>(graph, setup.at_once, tuning);
}

}  // namespace bfs::cuda
