// A rank's levels on its GPU. They are the moves of the one-card search, but each is a launch of
// its own, since the ranks must talk between them. Keys, lists and the two bitmaps go by a node's
// place in the part, whereas rows and parents hold the whole graph's ids.

#include "base/stopwatch.hpp"
#include "mpi/part_engine.hpp"
#include "search/gpu/bottom_up.cuh"
#include "search/gpu/device_search.cuh"
#include "search/gpu/top_down.cuh"
#include "search/gpu/upkeep.cuh"

namespace bfs::cuda {
namespace {

enum class PartMove : std::uint8_t { seed, push, claim, pull, pull_long, list };

struct PartView {
  SearchView search;
  Planner plan;
  PartMove move;
  NodeId first;
  const unsigned* reached_anywhere;
  Edge* arcs;  // that leave in a push, or that have come for a claim
  unsigned arc_count;
};

/// The first tally counts what was found and listed, and the second the arcs that leave.
__device__ unsigned long long* counter(const SearchView& search, unsigned tally) {
  return reinterpret_cast<unsigned long long*>(&search.tallies[tally].meeting);
}

__device__ void top_down(const Level& level, const PartView& part) {
  unsigned found = 0;
  const auto follow = [&](NodeId parent, NodeId v) {
    if (v - part.first < level.search.limits.nodes) {
      found += claim_key(level, part.plan.depth + 1, parent, v - part.first) ? 1 : 0;
    } else {
      part.arcs[atomicAdd(counter(level.search, 1), 1)] = {parent, v};
    }
  };
  if (part.move == PartMove::push) {
    level.for_each_frontier_edge([&](NodeId own, NodeId v) { follow(part.first + own, v); });
  } else {
    for (auto i = thread_in_grid(); i < part.arc_count; i += threads_in_grid()) {
      follow(part.arcs[i].from, part.arcs[i].to);
    }
  }
  level.count_found(found);
  level.list_staged();
}

__global__ void __launch_bounds__(kSearchBlockSize, 1)
    part_kernel(const __grid_constant__ PartView part) {
  __shared__ BlockState block;
  const Level level{part.search, block};
  if (threadIdx.x == 0) {
    block.plan = part.plan;
    block.turn = 0;
    block.clear_counts();
  }
  __syncthreads();
  switch (part.move) {
    case PartMove::seed:
      seed(level, part.first);
      break;
    case PartMove::pull:
      pull(level, part.reached_anywhere);
      break;
    case PartMove::pull_long:
      pull_long(level, part.reached_anywhere);
      break;
    case PartMove::list:
      list_marked(level);
      break;
    default:
      top_down(level, part);
      break;
  }
  __syncthreads();
  if (threadIdx.x == 0) atomicAdd(counter(part.search, 0), block.found & ~kWroteTally);
}

class GpuPart final : public mpi::PartEngine {
 public:
  GpuPart(const GraphPart& part, const DeviceCsr& csr, DeviceVector<std::uint64_t> bitmap,
          DeviceVector<Edge> arcs)
      : context_(csr.context),
        first_(part.first),
        is_whole_(csr.node_count() == part.all_nodes()),
        search_(context_, std::make_shared<HeadIndex>(context_, csr), {.may_slice = false}),
        reached_anywhere_(std::move(bitmap)),
        arcs_(std::move(arcs)),
        host_bitmap_(reached_anywhere_.size()) {
    load_kernels(part_kernel);
  }

  mpi::FrontierSize start(std::span<const NodeId> sources) override {
    return with_gpu(context_, [&] {
      const Query query{{sources.begin(), sources.end()}};
      host_visits_.clear();
      view_ = search_.view(query);
      view_.limits.resets_late = false;
      plan_.start();
      plan_.keys_are_reset = true;
      search_.send(query, context_.stream());
      begin(PartMove::seed);
      return take_list();
    });
  }

  std::span<const Edge> push(Depth depth) override {
    return with_gpu(context_, [&] {
      plan_.depth = depth - 1;
      if (!is_whole_) make_room_for_arcs(plan_.list.edges);
      begin(PartMove::push);
      outbox_.resize(is_whole_ ? 0 : tallies()[1].meeting);
      if (!outbox_.empty()) download(context_, arcs_.raw(), std::span(outbox_));
      return std::span<const Edge>(outbox_);
    });
  }

  void claim(std::span<const Edge> arcs, Depth /*depth*/) override {
    with_gpu(context_, [&] {
      make_room_for_arcs(arcs.size());
      upload_bytes(context_, arcs_.raw(), arcs.data(), arcs.size_bytes());
      launch(PartMove::claim, static_cast<unsigned>(arcs.size()));
    });
  }

  mpi::FrontierSize end_push() override {
    return with_gpu(context_, [&] { return take_list(); });
  }

  NodeId pull(Depth depth, const Join& join) override {
    return with_gpu(context_, [&] {
      plan_.depth = depth - 1;
      share_bitmap(join);
      begin(PartMove::pull);
      LevelTally tally = tallies()[0];
      plan_.long_rows = view_.lists.unpack(tally.listed);
      if (plan_.long_rows.rows != 0) {
        launch(PartMove::pull_long);
        tally = tallies()[0];
      }
      plan_.list_start += plan_.list.rows;
      plan_.list = {};
      plan_.bitmap = 1 - plan_.bitmap;
      return static_cast<NodeId>(tally.meeting);
    });
  }

  EdgeCount list() override {
    return with_gpu(context_, [&] {
      begin(PartMove::list);
      return take_list().edges;
    });
  }

  bool has_reached(NodeId own) override {
    return with_gpu(context_, [&] { return download_one(context_, search_.visits() + own); })
        .reached();
  }

  std::span<const Visit> visits() override {
    if (host_visits_.empty()) {
      host_visits_.resize(search_.node_count());
      with_gpu(context_, [&] { download(context_, search_.visits(), std::span(host_visits_)); });
    }
    return host_visits_;
  }

 private:
  void launch(PartMove move, unsigned arc_count = 0) const {
    const auto* const anywhere = reinterpret_cast<const unsigned*>(reached_anywhere_.raw());
    part_kernel<<<view_.limits.tuning.blocks, kSearchBlockSize, 0, context_.stream()>>>(
        {view_, plan_, move, first_, anywhere, arcs_.raw(), arc_count});
    check_launch();
  }

  void begin(PartMove move) const {
    thrust::fill_n(queued_on(context_.stream()), view_.tallies, 2, LevelTally{});
    launch(move);
  }

  [[nodiscard]] std::vector<LevelTally> tallies() const {
    return download(context_, view_.tallies, 2);
  }

  mpi::FrontierSize take_list() {
    const LevelTally tally = tallies()[0];
    plan_.list_start += plan_.list.rows;
    plan_.list = view_.lists.unpack(tally.listed);
    return {static_cast<NodeId>(tally.meeting), plan_.list.edges};
  }

  void make_room_for_arcs(std::size_t count) {
    if (count <= arcs_.size()) return;
    arcs_ = {};
    arcs_ = {context_, count + count / 2};
  }

  void share_bitmap(const Join& join) {
    const auto* const own =
        reinterpret_cast<const std::uint64_t*>(view_.bitmaps + plan_.bitmap * view_.graph.words);
    const std::size_t first_word = ceil_div(first_, 64U);
    const std::size_t words = ceil_div(search_.node_count(), 64U);
    if (!join) {
      copy_on_stream(reached_anywhere_.raw(), own, words, context_.stream());
      return;
    }
    download(context_, own, std::span(host_bitmap_).subspan(first_word, words));
    join(host_bitmap_);
    copy_on_stream(reached_anywhere_.raw(), host_bitmap_.data(), host_bitmap_.size(),
                   context_.stream());
  }

  Context context_;
  NodeId first_;
  bool is_whole_;  // then no arc leaves
  DeviceSearch search_;
  DeviceVector<std::uint64_t> reached_anywhere_;
  DeviceVector<Edge> arcs_;
  SearchView view_{};
  Planner plan_{};
  Buffer<std::uint64_t> host_bitmap_;
  Buffer<Edge> outbox_;
  Buffer<Visit> host_visits_;
};

}  // namespace
}  // namespace bfs::cuda

namespace bfs::mpi {

std::unique_ptr<PartEngine> make_gpu_part(const GraphPart& part, const GpuOptions& options) {
  using namespace cuda;
  Stopwatch watch;
  const Context context(options);
  SearcherInfo info = info_after_start(context, watch.lap_ms());
  return with_gpu(context, [&] {
    DeviceVector<std::uint64_t> bitmap(context, ceil_div(part.all_nodes(), 64U));
    DeviceVector<Edge> arcs(
        context, part.rows.node_count() == part.all_nodes() ? 0 : part.rows.arc_count() / 16);
    const std::size_t taken = context.used_bytes();  // first, since rows take all that is left
    const DeviceCsr csr = upload_for_search(context, part.rows);
    note_upload(info, csr, watch.lap_ms());
    info.device_graph_bytes -= taken;
    auto engine = std::make_unique<GpuPart>(part, csr, std::move(bitmap), std::move(arcs));
    note_preparation(info, context, watch.lap_ms());
    engine->info = info;
    return engine;
  });
}

void take_card_in_turn(unsigned turn) {
  int cards = 0;
  if (cudaGetDeviceCount(&cards) == cudaSuccess && cards > 0) {
    cudaSetDevice(static_cast<int>(turn) % cards);
  }
  cudaGetLastError();  // a failure shows again when the card is first used
}

}  // namespace bfs::mpi
