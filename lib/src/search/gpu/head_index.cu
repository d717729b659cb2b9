#include <cub/device/device_scan.cuh>

#include "graph/graph_facts.hpp"
#include "search/gpu/head.cuh"
#include "search/gpu/head_index.cuh"

namespace bfs::cuda {
namespace {

constexpr float kLeastDegreeForSecondHeads = 2 * Head::kLong;

__global__ void count_enterable(RowsView in, NodeId nodes, NodeId* count) {
  const auto v = static_cast<NodeId>(thread_in_grid());
  const int in_block = __syncthreads_count(v < nodes && in.degree(v) != 0);
  if (threadIdx.x == 0) atomicAdd(count, static_cast<NodeId>(in_block));
}

__global__ void mark_enterable(RowsView in, NodeId nodes, unsigned* enterable, unsigned* counts) {
  const auto v = static_cast<NodeId>(thread_in_grid());
  const unsigned bits = __ballot_sync(kAllLanes, v < nodes && in.degree(v) != 0);
  if (lane_id() != 0) return;
  enterable[v / kWarpSize] = bits;
  counts[v / kWarpSize] = count_bits(bits);
}

/// In an undirected graph, a node's only edge leads back to its parent.
__global__ void mark_leading_on(RowsView out, NodeId nodes, bool directed, unsigned* leading_on) {
  const auto v = static_cast<NodeId>(thread_in_grid());
  const unsigned bits = __ballot_sync(kAllLanes, v < nodes && out.degree(v) > (directed ? 0 : 1));
  if (lane_id() == 0) leading_on[v / kWarpSize] = bits;
}

__global__ void copy_heads(GraphView graph, ulonglong2* heads, ulonglong2* second_heads,
                           unsigned* long_heads) {
  const auto v = static_cast<NodeId>(thread_in_grid());
  Head head;
  if (has_bit(graph.enterable, v)) {
    const NodeId* const row = graph.in.neighbors + graph.in.begin(v);
    head = Head(row, graph.in.degree(v));
    const unsigned before = count_bits(graph.enterable[v / kWarpSize] & ((1U << lane_id()) - 1));
    const unsigned place = graph.first_head[v / kWarpSize] + before;
    heads[place] = head.halves();
    if (second_heads != nullptr && head.row_goes_on()) {
      const unsigned held = head.is_long() ? Head::kLong : Head::kShort;
      second_heads[place] = Head(row + held, graph.in.degree(v) - held).halves();
    }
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

DegreeProfile profile_degrees(const Context& context, const DeviceCsr& csr) {
  const RowsView in = RowsView::of(csr.in);
  const DeviceVector<NodeId> sampled(context, DegreeProfile::kSamples);
  const DeviceVector<NodeId> enterable(context, 1);
  fill(enterable, 0, context.stream());
  count_enterable<<<blocks_for(csr.node_count()), kBlockSize, 0, context.stream()>>>(
      in, csr.node_count(), enterable.raw());
  sample_degrees<<<DegreeProfile::kSamples / kBlockSize, kBlockSize, 0, context.stream()>>>(
      in, csr.node_count(), sampled.raw());
  check_launch();
  return DegreeProfile::of(download(context, sampled.raw(), sampled.size()),
                           csr.in.neighbors.size(), download_one(context, enterable.raw()));
}

}  // namespace

DeviceCsr upload_for_search(const Context& context, const Graph& graph) {
  const NodeId enterable = enterable_nodes(graph);
  const std::size_t least = least_room(graph.node_count(), enterable);
  const std::size_t needed = least + graph.out().offsets.size_bytes() * (graph.directed() ? 2 : 1);
  context.require_free(needed);
  const std::size_t second_heads = (std::size_t{enterable} + kHeadsAhead) * sizeof(HeadBytes);
  const bool wants_them = static_cast<float>(graph.in().neighbors.size()) >
                              kLeastDegreeForSecondHeads * static_cast<float>(enterable) &&
                          context.has_room(needed + second_heads);
  return upload_csr(context, graph, {least, least + (wants_them ? second_heads : 0)});
}

HeadIndex::HeadIndex(const Context& context, const DeviceCsr& csr)
    : csr_(csr),
      degrees_(profile_degrees(context, csr)),
      arrays_(context, csr.node_count(), degrees_.enterable_nodes) {
  const std::size_t head_count = arrays_.heads.size();
  // They spare reads of rows, which matters most where those are on the host.
  const std::size_t kept_free = csr.host_row_bytes == 0
                                    ? 2 * search_bytes(csr.node_count())
                                    : own_search_bytes(csr.node_count()) + csr.node_count();
  if (degrees_.mean_degree > kLeastDegreeForSecondHeads &&
      context.has_room(head_count * sizeof(HeadBytes) + kept_free)) {
    second_heads_ = {context, head_count};
  }
  const GraphView graph = view();
  const unsigned blocks = padded_nodes(csr.node_count()) / kBlockSize;
  cudaStream_t stream = context.stream();
  unsigned* const first_head = arrays_.first_head.raw();
  mark_enterable<<<blocks, kBlockSize, 0, stream>>>(graph.in, csr.node_count(),
                                                    arrays_.enterable.raw(), first_head);
  mark_leading_on<<<blocks, kBlockSize, 0, stream>>>(graph.out, csr.node_count(), csr.directed(),
                                                     arrays_.leading_on.raw());
  check_launch();
  run_cub(context, "scanning", [&](void* scratch, std::size_t& bytes) {
    return cub::DeviceScan::ExclusiveSum(scratch, bytes, first_head, first_head,
                                         cub_count(graph.words), stream);
  });
  copy_heads<<<blocks, kBlockSize, 0, stream>>>(
      graph, reinterpret_cast<ulonglong2*>(arrays_.heads.raw()),
      reinterpret_cast<ulonglong2*>(second_heads_.raw()), arrays_.long_heads.raw());
  check_launch();

  // Rows are read four neighbors at a time, which must not run past the end of the array.
  fill(arrays_.last_group, 0, stream);
  copy_on_stream(arrays_.last_group.raw(), csr.in.neighbors.data() + graph.last_group_start,
                 csr.in.neighbors.size() % 4, stream);
  context.wait();
}

GraphView HeadIndex::view() const {
  GraphView graph{};
  graph.out = RowsView::of(csr_.out);
  graph.in = RowsView::of(csr_.in);
  graph.enterable = arrays_.enterable.raw();
  graph.first_head = arrays_.first_head.raw();
  graph.heads = reinterpret_cast<const ulonglong2*>(arrays_.heads.raw());
  graph.second_heads = reinterpret_cast<const ulonglong2*>(second_heads_.raw());
  graph.leading_on = arrays_.leading_on.raw();
  graph.long_heads = arrays_.long_heads.raw();
  graph.last_group = reinterpret_cast<const uint4*>(arrays_.last_group.raw());
  graph.last_group_start = csr_.in.neighbors.size() / 4 * 4;
  graph.words = bitmap_words(csr_.node_count());
  return graph;
}

}  // namespace bfs::cuda
