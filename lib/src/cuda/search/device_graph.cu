#include <cub/device/device_scan.cuh>

#include "core/validate.hpp"
#include "cuda/inspect_rows.cuh"
#include "cuda/search/device_graph.cuh"
#include "cuda/search/head.cuh"

namespace bfs::cuda {
namespace {

constexpr unsigned kBlockSize = 256;

__global__ void mark_enterable(RowsView in, NodeId nodes, unsigned* enterable, unsigned* counts) {
  const auto v = static_cast<NodeId>(thread_in_grid());
  const unsigned bits = __ballot_sync(kAllLanes, v < nodes && in.degree(v) != 0);
  if (lane_id() != 0) return;
  enterable[v / kWarpSize] = bits;
  counts[v / kWarpSize] = count_bits(bits);
}

__global__ void copy_heads(GraphView graph, ulonglong2* heads, unsigned* long_heads) {
  const auto v = static_cast<NodeId>(thread_in_grid());
  Head head;
  if (has_bit(graph.enterable, v)) {
    head = Head(graph.in.neighbors + graph.in.begin(v), graph.in.degree(v));
    const unsigned before = count_bits(graph.enterable[v / kWarpSize] & ((1U << lane_id()) - 1));
    heads[graph.first_head[v / kWarpSize] + before] = head.halves();
  }
  const unsigned bits = __ballot_sync(kAllLanes, head.is_long());
  if (lane_id() == 0) long_heads[v / kWarpSize] = bits;
}

static_assert(kSweepNodes % kBlockSize == 0, "both kernels cover the padded bitmap exactly");

__global__ void sample_degrees(RowsView in, NodeId nodes, NodeId* degrees) {
  const auto sample = static_cast<unsigned>(thread_in_grid());
  degrees[sample] =
      nodes == 0 ? 0 : static_cast<NodeId>(in.degree(DegreeProfile::sampled_node(sample, nodes)));
}

}  // namespace

DeviceGraph::DeviceGraph(const Graph& graph)
    : owned_out_{upload(graph.out().offsets), upload(graph.out().neighbors)},
      out_{owned_out_.offsets, owned_out_.neighbors},
      in_(out_) {
  if (graph.directed()) {
    owned_in_ = {upload(graph.in().offsets), upload(graph.in().neighbors)};
    in_ = {owned_in_.offsets, owned_in_.neighbors};
  }
  check(cudaStreamSynchronize(nullptr), "uploading");
}

DeviceGraph::DeviceGraph(gpu::Rows out, gpu::Rows in, gpu::Stream stream) : out_(out), in_(in) {
  if (reinterpret_cast<std::uintptr_t>(in.neighbors.data()) % sizeof(uint4) != 0) {
    throw InputError("borrowed neighbors must be 16-byte aligned");
  }
  const RowsFacts forward = inspect_rows(out, stream);
  const RowsFacts backward = inspect_rows(in, stream);
  require_borrowable(!forward.has_unsorted_row && !backward.has_unsorted_row,
                     out.offsets.size() == in.offsets.size() &&
                         forward.turned_fingerprint == backward.fingerprint);
}

void DeviceGraph::prepare() {
  const unsigned words = view().words;
  const unsigned blocks = words * kWarpSize / kBlockSize;
  enterable_ = DeviceVector<unsigned>(words);
  first_head_ = DeviceVector<unsigned>(words + 1);
  fill_bytes(first_head_, 0);
  mark_enterable<<<blocks, kBlockSize>>>(view().in, node_count(), raw(enterable_),
                                         raw(first_head_));
  check_launch();
  run_cub("scanning", [&](void* scratch, std::size_t& bytes) {
    return cub::DeviceScan::ExclusiveSum(scratch, bytes, raw(first_head_), raw(first_head_),
                                         static_cast<int>(words + 1));
  });

  const NodeId enterable_nodes = download(raw(first_head_) + words, 1).front();
  heads_ = DeviceVector<ulonglong2>(enterable_nodes + kHeadsAhead);
  long_heads_ = DeviceVector<unsigned>(words);
  copy_heads<<<blocks, kBlockSize>>>(view(), raw(heads_), raw(long_heads_));

  // Rows are read four neighbors at a time, which must not run past the end of the array.
  last_group_ = DeviceVector<NodeId>(4);
  fill_bytes(last_group_, 0);
  copy_on_stream(raw(last_group_), in_.neighbors.data() + view().last_group_start, arc_count() % 4,
                 nullptr);

  DeviceVector<NodeId> sampled(DegreeProfile::kSamples);
  sample_degrees<<<DegreeProfile::kSamples / kBlockSize, kBlockSize>>>(view().in, node_count(),
                                                                       raw(sampled));
  check_launch();
  degrees_ =
      DegreeProfile::of(download(raw(sampled), sampled.size()), arc_count(), enterable_nodes);
}

GraphView DeviceGraph::view() const {
  return {.out = {out_.offsets.data(), out_.neighbors.data()},
          .in = {in_.offsets.data(), in_.neighbors.data()},
          .enterable = raw(enterable_),
          .first_head = raw(first_head_),
          .heads = raw(heads_),
          .long_heads = raw(long_heads_),
          .last_group = reinterpret_cast<const uint4*>(raw(last_group_)),
          .last_group_start = arc_count() / 4 * 4,
          .words = ceil_div(std::max<NodeId>(node_count(), 1), kSweepNodes) * kSweepWords};
}

}  // namespace bfs::cuda
