// Weak components by the union-find of graph/components.cpp, with a thread for each node.

#include <thrust/iterator/counting_iterator.h>

#include <bit>
#include <cub/device/device_radix_sort.cuh>
#include <cub/device/device_select.cuh>

#include "batch/gpu/method.cuh"
#include "gpu/warp.cuh"

namespace bfs::cuda {
namespace {

constexpr unsigned kArcsOfRound = 1 << 16;  // of one row, so that a warp can count all of its own

/// Each node points to a lower one of its component, or to itself.
struct ForestView {
  NodeId* up;
  NodeId nodes;

  /// It halves the way for the next call. All threads read the same few roots, so it reads through
  /// the L1 cache. A stale pointer still leads into the same tree, though it may end below the
  /// root.
  [[nodiscard]] __device__ NodeId root(NodeId v) const {
    for (NodeId above = up[v]; above != v; above = up[v]) {
      const NodeId next = up[above];
      if (next != above) up[v] = next;
      v = next;
    }
    return v;
  }

  __device__ void join(NodeId u, NodeId v) const {
    for (u = root(u), v = root(v); u != v;) {
      const NodeId higher = max(u, v);
      v = min(u, v);
      const NodeId above = atomicCAS(up + higher, higher, v);
      u = above == higher ? v : root(above);
    }
  }

  /// This thread's, or kNoNode.
  [[nodiscard]] __device__ NodeId own_node() const {
    return thread_in_grid() < nodes ? static_cast<NodeId>(thread_in_grid()) : kNoNode;
  }
};

/// A row's first neighbor is its lowest, so pointing there needs no atomic.
__global__ void plant_forest(ForestView forest, RowsView out) {
  const NodeId v = forest.own_node();
  if (v != kNoNode) forest.up[v] = out.degree(v) == 0 ? v : min(v, out.neighbors[out.begin(v)]);
}

/// Only if they lead to a lower node, so that an undirected edge is joined once.
__global__ void join_second_arcs(ForestView forest, RowsView out) {
  const NodeId v = forest.own_node();
  if (v == kNoNode || out.degree(v) < 2) return;
  if (const NodeId second = out.neighbors[out.begin(v) + 1]; second < v) forest.join(v, second);
}

/// One warp finds the root that most of its 32 samples have.
__global__ void sample_large_tree(ForestView forest, NodeId* large) {
  const NodeId root = forest.root(static_cast<NodeId>(mix(lane_id()) % forest.nodes));
  const unsigned votes = count_bits(__match_any_sync(kAllLanes, root));
  unsigned most = votes;
  for (int step = kWarpSize / 2; step > 0; step /= 2)
    most = max(most, __shfl_xor_sync(kAllLanes, most, step));
  if (lane_id() == lowest_bit(__ballot_sync(kAllLanes, votes == most))) *large = root;
}

/// An arc that is skipped at both of its ends lies within the large component.
__global__ void join_other_arcs(ForestView forest, RowsView rows, const NodeId* large) {
  const NodeId v = forest.own_node();
  const bool is_outside = v != kNoNode && forest.root(v) != forest.root(*large);
  EdgeCount begin = is_outside ? rows.begin(v) : 0;
  const EdgeCount end = is_outside ? rows.end(v) : 0;
  while (__any_sync(kAllLanes, begin < end)) {
    const auto length = static_cast<unsigned>(min(end - begin, EdgeCount{kArcsOfRound}));
    for_each_edge_in_warp(rows.neighbors, {begin, length, v},
                          [&](NodeId u, NodeId w) { forest.join(u, w); });
    begin += length;
  }
}

/// Atomics on one root take turns, so a block adds the members of the large component at once, and
/// a warp those of any other.
__global__ void count_members(ForestView forest, const NodeId* large, NodeId* roots,
                              NodeId* sizes) {
  const NodeId v = forest.own_node();
  const NodeId large_root = forest.root(*large);
  const NodeId root = v == kNoNode ? kNoNode : forest.root(v);
  const unsigned alike = __match_any_sync(kAllLanes, root);
  const auto in_large = static_cast<NodeId>(__syncthreads_count(root == large_root ? 1 : 0));
  if (threadIdx.x == 0) atomicAdd(sizes + large_root, in_large);
  if (v == kNoNode) return;
  roots[v] = root;
  if (root != large_root && lane_id() == lowest_bit(alike))
    atomicAdd(sizes + root, count_bits(alike));
}

struct IsRoot {
  const NodeId* sizes;
  __device__ bool operator()(NodeId v) const { return sizes[v] != 0; }
};

/// to[i] = table[from[i]]
__global__ void look_up(const NodeId* table, const NodeId* from, NodeId count, NodeId* to) {
  if (thread_in_grid() < count) to[thread_in_grid()] = table[from[thread_in_grid()]];
}

__global__ void number_roots(const NodeId* roots, NodeId count, NodeId* numbers) {
  const auto i = thread_in_grid();
  if (i < count) numbers[roots[i]] = static_cast<NodeId>(i);
}

}  // namespace

Components weak_components(const DeviceCsr& graph) {
  const Context& context = graph.context;
  cudaStream_t stream = context.stream();
  const NodeId nodes = graph.node_count();
  const unsigned blocks = blocks_for(nodes);
  if (nodes == 0) return {};

  const DeviceVector<NodeId> memory(context, 5 * std::size_t{nodes} + 1);
  const auto array = [&](std::size_t i) { return memory.raw() + i * nodes; };
  const ForestView forest{array(0), nodes};
  NodeId* const of_node = array(1);
  NodeId* const size_of_root = array(2);
  NodeId* const word = array(5);
  const RowsView out = RowsView::of(graph.out);
  plant_forest<<<blocks, kBlockSize, 0, stream>>>(forest, out);
  join_second_arcs<<<blocks, kBlockSize, 0, stream>>>(forest, out);
  sample_large_tree<<<1, kWarpSize, 0, stream>>>(forest, word);
  join_other_arcs<<<blocks, kBlockSize, 0, stream>>>(forest, out, word);
  if (graph.directed())
    join_other_arcs<<<blocks, kBlockSize, 0, stream>>>(forest, RowsView::of(graph.in), word);
  thrust::fill_n(queued_on(stream), size_of_root, nodes, 0);
  constexpr unsigned kLargeBlock = 1024;
  count_members<<<blocks_for(nodes, kLargeBlock), kLargeBlock, 0, stream>>>(forest, word, of_node,
                                                                            size_of_root);
  check_launch();

  // The roots come out ascending, and the sort is stable. It takes over the arrays that are done.
  cub::DoubleBuffer<NodeId> roots(array(3), forest.up);
  cub::DoubleBuffer<NodeId> sizes(array(4), size_of_root);
  run_cub(context, "listing components", [&](void* scratch, std::size_t& bytes) {
    return cub::DeviceSelect::If(scratch, bytes, thrust::counting_iterator<NodeId>(0),
                                 roots.Current(), word, cub_count(nodes), IsRoot{size_of_root},
                                 stream);
  });
  const NodeId count = download_one(context, word);
  look_up<<<blocks_for(count), kBlockSize, 0, stream>>>(size_of_root, roots.Current(), count,
                                                        sizes.Current());
  run_cub(context, "sorting components", [&](void* scratch, std::size_t& bytes) {
    return cub::DeviceRadixSort::SortPairsDescending(scratch, bytes, sizes, roots, cub_count(count),
                                                     0, static_cast<int>(std::bit_width(nodes)),
                                                     stream);
  });
  number_roots<<<blocks_for(count), kBlockSize, 0, stream>>>(roots.Current(), count,
                                                             roots.Alternate());
  look_up<<<blocks, kBlockSize, 0, stream>>>(roots.Alternate(), of_node, nodes, of_node);
  check_launch();
  return {download(context, of_node, nodes), download(context, sizes.Current(), count)};
}

}  // namespace bfs::cuda
