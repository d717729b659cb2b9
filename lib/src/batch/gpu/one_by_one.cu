// The single search, once for each source, with its levels counted on the device.

#include "batch/gpu/method.cuh"
#include "search/gpu/device_search.cuh"

namespace bfs::cuda {
namespace {

__global__ void count_depths(const Visit* visits, SearchesView searches, unsigned search,
                             NodeId* sizes) {
  // In a shallow graph all threads would hit a few counters, so the first are in shared memory.
  __shared__ NodeId first_sizes[kBlockSize];
  first_sizes[threadIdx.x] = 0;
  __syncthreads();
  for (auto v = thread_in_grid(); v < searches.nodes; v += threads_in_grid()) {
    const Depth depth = visits[v].depth;
    if (depth == kUnreached) continue;
    if (searches.matrix != nullptr) searches.entry(search, static_cast<NodeId>(v)) = depth;
    depth < kBlockSize ? atomicAdd(first_sizes + depth, 1) : atomicAdd(sizes + depth, 1);
  }
  __syncthreads();
  if (first_sizes[threadIdx.x] != 0) atomicAdd(sizes + threadIdx.x, first_sizes[threadIdx.x]);
}

/// One warp. It leaves the sizes clear.
__global__ void total_levels(SearchesView searches, unsigned search, NodeId* sizes) {
  Centrality totals;
  for (Depth first = 0;; first += kWarpSize) {
    const Depth depth = first + lane_id();
    const NodeId size = depth < searches.nodes ? atomicExch(sizes + depth, 0) : 0;
    const unsigned levels = count_bits(__ballot_sync(kAllLanes, size != 0));
    for (unsigned k = first == 0 ? 1 : 0; k < levels; ++k) {
      const NodeId level_size = from_lane(size, k);
      if (lane_id() == 0) searches.count_level(totals, first + k, level_size);
    }
    if (levels < kWarpSize) break;
  }
  add_closeness(totals, searches.nodes);
  if (lane_id() == 0) searches.totals[search] = totals;
}

class OneByOne final : public Method {
 public:
  explicit OneByOne(const DeviceCsr& graph)
      : search_(graph.context, std::make_shared<HeadIndex>(graph.context, graph), {}),
        sizes_(graph.context, graph.node_count()) {
    fill(sizes_, 0, graph.context.stream());
  }

  void run(const SearchesView& searches, std::span<const NodeId> host) override {
    const Context& context = search_.context();
    for (unsigned i = 0; i < host.size(); ++i) {
      search_.launch(Query{{host[i]}, searches.max_depth}, nullptr, context.stream());
      count_depths<<<resident_blocks(context.card()), kBlockSize, 0, context.stream()>>>(
          search_.visits(), searches, i, sizes_.raw());
      total_levels<<<1, kWarpSize, 0, context.stream()>>>(searches, i, sizes_.raw());
    }
    check_launch();
  }

 private:
  DeviceSearch search_;
  DeviceVector<NodeId> sizes_;
};

}  // namespace

MethodPtr make_one_by_one(const DeviceCsr& graph) { return std::make_unique<OneByOne>(graph); }

}  // namespace bfs::cuda
