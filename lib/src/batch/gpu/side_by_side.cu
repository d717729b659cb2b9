// Many searches side by side: each block runs a whole search of its own, with a queue and a bitmap.
// A level then needs only a barrier of the block and not of the grid, which suits deep graphs. A
// search that reaches few nodes also clears only those afterwards.

#include <algorithm>
#include <bit>

#include "batch/gpu/method.cuh"
#include "gpu/warp.cuh"

namespace bfs::cuda {
namespace {

constexpr unsigned kLargestBlock = 1024;
constexpr unsigned kPackedArcs = 4;

/// A packed row is one 16-byte load: up to four neighbors, or this mark, the length and the place.
constexpr NodeId kLongRow = kNoNode - 1;

__global__ void pack_rows(RowsView out, NodeId nodes, uint4* packed) {
  const auto v = static_cast<NodeId>(thread_in_grid());
  if (v >= nodes) return;
  const EdgeCount begin = out.begin(v);
  const auto degree = static_cast<unsigned>(out.degree(v));
  const auto neighbor = [&](unsigned k) { return k < degree ? out.neighbors[begin + k] : kNoNode; };
  packed[v] = degree <= kPackedArcs ? uint4{neighbor(0), neighbor(1), neighbor(2), neighbor(3)}
                                    : uint4{kLongRow, degree, static_cast<unsigned>(begin),
                                            static_cast<unsigned>(begin >> 32)};
}

struct BlocksView {
  SearchesView searches;
  const uint4* packed;
  Neighbors neighbors;
  NodeId* queues;     // one for each block
  unsigned* bitmaps;  // likewise, unless they are in shared memory; all clear between searches
  unsigned words;
  unsigned* next_search;
};

/// The level that a block is finding.
template <bool kIsBitmapShared>
struct NextLevel {
  unsigned* reached;
  NodeId* nodes;
  unsigned* size;

  /// The whole warp calls this, each lane with a packed row or with none.
  __device__ void visit_rows(uint4 row, const Neighbors& neighbors) const {
    if (__any_sync(kAllLanes, row.x == kLongRow)) {
      const Row own = row.x == kLongRow ? Row{EdgeCount{row.w} << 32 | row.z, row.y} : Row{};
      for_each_edge_in_warp(neighbors, own, [&](unsigned /*tag*/, NodeId v) {
        if (!is_in(word_of(v), v) && !is_in(claim(v), v)) nodes[atomicAdd(size, 1)] = v;
      });
      if (row.x == kLongRow) row = {kNoNode, kNoNode, kNoNode, kNoNode};
    }
    // All four tests are under way at once, then all the claims; the finds share one atomicAdd.
    const NodeId targets[kPackedArcs] = {row.x, row.y, row.z, row.w};
    unsigned words[kPackedArcs];
#pragma unroll
    for (unsigned k = 0; k < kPackedArcs; ++k)
      words[k] = targets[k] == kNoNode ? ~0U : word_of(targets[k]);
#pragma unroll
    for (unsigned k = 0; k < kPackedArcs; ++k) {
      if (!is_in(words[k], targets[k])) words[k] = claim(targets[k]);
    }
    unsigned finders[kPackedArcs];
    unsigned total = 0;
#pragma unroll
    for (unsigned k = 0; k < kPackedArcs; ++k) {
      finders[k] = __ballot_sync(kAllLanes, !is_in(words[k], targets[k]));
      total += count_bits(finders[k]);
    }
    unsigned at = from_lane(lane_id() == 0 ? atomicAdd(size, total) : 0, 0);
#pragma unroll
    for (unsigned k = 0; k < kPackedArcs; ++k) {
      const unsigned before = count_bits(finders[k] & ((1U << lane_id()) - 1));
      if (!is_in(words[k], targets[k])) nodes[at + before] = targets[k];
      at += count_bits(finders[k]);
    }
  }

  __device__ static bool is_in(unsigned word, NodeId v) { return (word >> v % kWarpSize & 1) != 0; }

  /// A test first spares an atomic in memory. In shared memory the two cost the same.
  [[nodiscard]] __device__ unsigned word_of(NodeId v) const {
    return kIsBitmapShared ? 0 : __ldcg(reached + v / kWarpSize);
  }
  [[nodiscard]] __device__ unsigned claim(NodeId v) const {
    return atomicOr(reached + v / kWarpSize, 1U << v % kWarpSize);
  }
};

/// Returns how many nodes are in the queue.
template <bool kIsBitmapShared>
__device__ unsigned search_in_block(const BlocksView& view, unsigned search, NodeId* queue,
                                    unsigned* reached) {
  // One size is counted up, one is read and one is cleared, so a level needs one barrier.
  __shared__ unsigned sizes[3];
  const SearchesView& searches = view.searches;
  if (threadIdx.x == 0) {
    queue[0] = searches.sources[search];
    reached[queue[0] / kWarpSize] = 1U << queue[0] % kWarpSize;
    sizes[0] = 0;
  }
  __syncthreads();

  const bool keeps_totals = threadIdx.x == blockDim.x - 1;  // the last warp is most often idle
  Centrality totals;
  unsigned begin = 0;
  unsigned end = 1;
  for (Depth depth = 0; begin < end; ++depth) {
    if (threadIdx.x == 0) sizes[(depth + 1) % 3] = 0;
    if (keeps_totals && depth > 0) searches.count_level(totals, depth, end - begin);
    const NextLevel<kIsBitmapShared> next{reached, queue + end, sizes + depth % 3};
    for (unsigned i = begin + threadIdx.x; i - lane_id() < end; i += blockDim.x) {
      uint4 row{kNoNode, kNoNode, kNoNode, kNoNode};
      if (i < end) {
        const NodeId u = queue[i];
        if (depth < searches.max_depth) row = __ldg(view.packed + u);
        if (searches.matrix != nullptr) searches.entry(search, u) = depth;
        if (searches.lists != nullptr)
          searches.lists[searches.list_starts[search] + i] = {u, depth};
      }
      next.visit_rows(row, view.neighbors);
    }
    __syncthreads();
    begin = end;
    end += *next.size;
  }
  if (keeps_totals) {
    add_closeness(totals, searches.nodes);
    searches.totals[search] = totals;
  }
  return end;
}

template <bool kIsBitmapShared>
__global__ void __launch_bounds__(kLargestBlock)
    search_side_by_side(const __grid_constant__ BlocksView view) {
  extern __shared__ unsigned shared_bitmap[];
  __shared__ unsigned search;
  NodeId* const queue = view.queues + std::size_t{blockIdx.x} * view.searches.nodes;
  unsigned* const reached =
      kIsBitmapShared ? shared_bitmap : view.bitmaps + std::size_t{blockIdx.x} * view.words;
  for (unsigned queued = kIsBitmapShared ? view.words : 0;;) {
    if (queued >= view.words) {
      for (unsigned i = threadIdx.x; i < view.words; i += blockDim.x) reached[i] = 0;
    } else {
      for (unsigned i = threadIdx.x; i < queued; i += blockDim.x) {
        atomicAnd(reached + queue[i] / kWarpSize, 0);
      }
    }
    if (threadIdx.x == 0) search = atomicAdd(view.next_search, 1);
    __syncthreads();
    if (search >= view.searches.count) return;
    queued = search_in_block<kIsBitmapShared>(view, search, queue, reached);
  }
}

struct BlockShape {
  void (*kernel)(BlocksView);
  unsigned threads;
  std::size_t shared_bytes;
  unsigned blocks;
};

BlockShape choose_shape(const Card& card, unsigned words, const Setup& setup,
                        const BatchTuning& tuning) {
  constexpr unsigned kSmallestBlock = 128;
  const std::size_t bytes = words * sizeof(unsigned);
  const bool is_shared = tuning.may_use_shared_memory &&
                         bytes <= allow_all_shared_memory(card, search_side_by_side<true>);
  BlockShape shape{is_shared ? search_side_by_side<true> : search_side_by_side<false>,
                   tuning.block_size, is_shared ? bytes : 0, 0};
  if (shape.threads == 0) {
    shape.threads = std::clamp(std::bit_ceil(setup.level_size), kSmallestBlock, kLargestBlock);
  }
  // Bitmaps in memory are fastest while the parts that all frontiers touch stay in the cache.
  const unsigned blocks_each = occupancy(shape.kernel, shape.threads, shape.shared_bytes);
  const unsigned resident =
      (is_shared ? blocks_each : std::min(blocks_each, kLargestBlock / shape.threads)) *
      card.multiprocessors;
  shape.blocks = static_cast<unsigned>(std::min<std::size_t>(resident, setup.at_once));
  return shape;
}

class SideBySide final : public Method {
 public:
  SideBySide(const DeviceCsr& graph, const Setup& setup, const BatchTuning& tuning)
      : context_(graph.context),
        neighbors_(RowsView::of(graph.out).neighbors),
        words_(ceil_div(graph.node_count(), kWarpSize)),
        shape_(choose_shape(context_.card(), words_, setup, tuning)),
        packed_(context_, graph.node_count()),
        queues_(context_, std::size_t{shape_.blocks} * graph.node_count()),
        bitmaps_(context_, shape_.shared_bytes != 0 ? 0 : std::size_t{shape_.blocks} * words_),
        next_search_(context_, 1) {
    fill(bitmaps_, 0, context_.stream());
    pack_rows<<<blocks_for(graph.node_count()), kBlockSize, 0, context_.stream()>>>(
        RowsView::of(graph.out), graph.node_count(), packed_.raw());
    check_launch();
  }

  void run(const SearchesView& searches, const Searches& /*host*/) override {
    fill(next_search_, 0, context_.stream());
    shape_.kernel<<<std::min(shape_.blocks, searches.count), shape_.threads, shape_.shared_bytes,
                    context_.stream()>>>({searches, packed_.raw(), neighbors_, queues_.raw(),
                                          bitmaps_.raw(), words_, next_search_.raw()});
    check_launch();
  }

 private:
  Context context_;
  Neighbors neighbors_;
  unsigned words_;
  BlockShape shape_;
  DeviceVector<uint4> packed_;
  DeviceVector<NodeId> queues_;
  DeviceVector<unsigned> bitmaps_;
  DeviceVector<unsigned> next_search_;
};

}  // namespace

MethodPtr make_side_by_side(const DeviceCsr& graph, const Setup& setup, const BatchTuning& tuning) {
  return std::make_unique<SideBySide>(graph, setup, tuning);
}

}  // namespace bfs::cuda
