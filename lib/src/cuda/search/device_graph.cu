#include <cub/device/device_scan.cuh>

#include "cuda/search/device_graph.cuh"

namespace bfs::cuda {
namespace {

constexpr unsigned kBlockSize = 256;
constexpr std::size_t kNeighborPadding = 4;  // rows are read four neighbors at a time

__global__ void mark_enterable(RowsView in, NodeId nodes, unsigned* enterable, unsigned* counts) {
  const auto v = static_cast<NodeId>(thread_in_grid());
  const unsigned bits = __ballot_sync(kAllLanes, v < nodes && in.degree(v) != 0);
  if (lane_id() != 0) return;
  enterable[v / kWarpSize] = bits;
  counts[v / kWarpSize] = count_bits(bits);
}

__global__ void copy_heads(GraphView graph, uint4* heads) {
  const auto v = static_cast<NodeId>(thread_in_grid());
  if (!has_bit(graph.enterable, v)) return;
  const EdgeCount degree = graph.in.degree(v);
  const NodeId* const row = graph.in.neighbors + graph.in.begin(v);
  const auto neighbor = [&](unsigned k) { return k < degree ? row[k] : kHeadPadding; };
  const unsigned before = count_bits(graph.enterable[v / kWarpSize] & ((1U << lane_id()) - 1));
  heads[graph.first_head[v / kWarpSize] + before] = {
      neighbor(0), neighbor(1), neighbor(2),
      neighbor(3) | (degree > kHeadLength ? kHeadGoesOn : 0)};
}

static_assert(kSweepNodes % kBlockSize == 0, "both kernels cover the padded bitmap exactly");

}  // namespace

DeviceGraph::DeviceGraph(const Graph& graph)
    : nodes_(graph.node_count()),
      out_{upload(graph.out().offsets), upload(graph.out().neighbors, kNeighborPadding)} {
  if (graph.directed()) {
    in_ = {upload(graph.in().offsets), upload(graph.in().neighbors, kNeighborPadding)};
  }
  check(cudaDeviceSynchronize(), "uploading");
}

void DeviceGraph::prepare() {
  const unsigned words = bitmap_words(nodes_);
  const unsigned blocks = words * kWarpSize / kBlockSize;
  enterable_ = DeviceVector<unsigned>(words);
  first_head_ = DeviceVector<unsigned>(words + 1);
  fill_bytes(first_head_, 0);
  mark_enterable<<<blocks, kBlockSize>>>(view().in, nodes_, raw(enterable_), raw(first_head_));
  check_launch();
  run_cub("scanning", [&](void* scratch, std::size_t& bytes) {
    return cub::DeviceScan::ExclusiveSum(scratch, bytes, raw(first_head_), raw(first_head_),
                                         static_cast<int>(words + 1));
  });

  heads_ = DeviceVector<uint4>(download(raw(first_head_) + words, 1).front());
  copy_heads<<<blocks, kBlockSize>>>(view(), raw(heads_));
  check_launch();
}

GraphView DeviceGraph::view() const {
  const DeviceRows& in = in_.offsets.empty() ? out_ : in_;
  return {.out = {raw(out_.offsets), raw(out_.neighbors)},
          .in = {raw(in.offsets), raw(in.neighbors)},
          .enterable = raw(enterable_),
          .first_head = raw(first_head_),
          .heads = raw(heads_),
          .words = bitmap_words(nodes_)};
}

}  // namespace bfs::cuda
