// A bidirectional search for a pair of nodes, in each block.
//
// Two searches, from the source forward and from the target backward, take turns by which has less
// to do. They first touch where a shortest path crosses both frontiers.
//
// For the path of lowest parents, the forward search then goes on through the nodes that lie on
// shortest paths, and the path is traced back from the target.

#include <algorithm>

#include "batch/gpu/two_ended.cuh"
#include "gpu/warp.cuh"

namespace bfs::cuda {
namespace {

struct MeetView {
  PairsView pairs;
  RowsView out;
  RowsView in;
  NodeId nodes;
  Depth* depths;  // two arrays for each block; all kUnreached between pairs
  NodeId* queues;
  unsigned long long* next_pair;
  unsigned long long* arcs_read;
};

/// One of the two searches. It lives in shared memory.
struct Side {
  RowsView rows;
  Depth* depths;
  NodeId* queue;
  unsigned level_begin;
  unsigned size;
  Depth depth;
  unsigned long long frontier_arcs;

  __device__ void start(RowsView own_rows, Depth* own_depths, NodeId* own_queue, NodeId end) {
    *this = {own_rows, own_depths, own_queue, 0, 1, 0, own_rows.degree(end)};
    queue[0] = end;
    depths[end] = 0;
  }

  /// The whole block visits the neighbors v of the frontier's nodes u for which expands(u) and
  /// enters(v). Returns whether `other` has any of them.
  template <class Expands, class Enters>
  __device__ bool advance(const Side& other, const Expands& expands, const Enters& enters) {
    const unsigned begin = level_begin;
    const unsigned end = size;
    const Depth next_depth = depth + 1;
    __syncthreads();
    if (threadIdx.x == 0) {
      level_begin = end;
      depth = next_depth;
      frontier_arcs = 0;
    }
    __syncthreads();
    bool has_met = false;
    unsigned long long arcs = 0;
    for (unsigned i = begin + threadIdx.x; i - lane_id() < end; i += blockDim.x) {
      Row row;
      if (i < end && expands(queue[i])) {
        row = {rows.begin(queue[i]), static_cast<unsigned>(rows.degree(queue[i]))};
      }
      for_each_edge_in_warp(rows.neighbors, row, [&](unsigned /*tag*/, NodeId v) {
        if (!enters(v) || atomicMin(depths + v, next_depth) != kUnreached) return;
        queue[atomicAdd(&size, 1)] = v;
        arcs += rows.degree(v);
        has_met |= __ldcg(other.depths + v) != kUnreached;
      });
    }
    if (arcs != 0) atomicAdd(&frontier_arcs, arcs);
    return __syncthreads_or(has_met);
  }
};

/// One warp walks back from the target. Rows are sorted, so the first parent is the lowest.
__device__ void trace_path(const Side& forward, const RowsView& in, NodeId v, Depth distance,
                           NodeId* path) {
  for (Depth depth = distance;; --depth) {
    if (lane_id() == 0) path[depth] = v;
    if (depth == 0) return;
    const EdgeCount end = in.end(v);
    for (EdgeCount e = in.begin(v) + lane_id();; e += kWarpSize) {
      const NodeId u = e < end ? in.neighbors[e] : kNoNode;
      const unsigned parents =
          __ballot_sync(kAllLanes, u != kNoNode && __ldcg(forward.depths + u) == depth - 1);
      if (parents == 0) continue;
      v = from_lane(u, lowest_bit(parents));
      break;
    }
  }
}

__device__ void meet_in_block(const MeetView& view, unsigned number, Side& forward,
                              Side& backward) {
  const Pair pair = view.pairs.pairs[number];
  const auto any_node = [](NodeId /*v*/) { return true; };
  unsigned long long arcs_read = 0;
  bool has_met = pair.source == pair.target;
  while (!has_met && forward.frontier_arcs > 0 && backward.frontier_arcs > 0) {
    const bool goes_back = backward.frontier_arcs < forward.frontier_arcs;
    Side& side = goes_back ? backward : forward;
    arcs_read += side.frontier_arcs;
    if (arcs_read > view.pairs.most_arcs) break;
    has_met = side.advance(goes_back ? forward : backward, any_node, any_node);
  }
  const Depth distance = has_met ? forward.depth + backward.depth : kUnreached;
  if (threadIdx.x == 0) {
    view.pairs.distances[number] = distance;
    atomicAdd(view.arcs_read, lesser<unsigned long long>(arcs_read, view.pairs.most_arcs));
  }
  if (!has_met || view.pairs.paths == nullptr) return;

  for (Depth left = backward.depth; left > 0; --left) {
    forward.advance(
        backward, [&](NodeId u) { return __ldcg(backward.depths + u) == left; },
        [&](NodeId v) { return __ldcg(backward.depths + v) == left - 1; });
  }
  if (threadIdx.x < kWarpSize) {
    trace_path(forward, view.in, pair.target, distance,
               view.pairs.paths + view.pairs.path_starts[number]);
  }
}

__global__ void __launch_bounds__(kBlockSize) meet_pairs(const __grid_constant__ MeetView view) {
  __shared__ Side sides[2];
  __shared__ unsigned number;
  const std::size_t own = std::size_t{2} * blockIdx.x * view.nodes;
  while (true) {
    if (threadIdx.x == 0) number = static_cast<unsigned>(atomicAdd(view.next_pair, 1));
    if (threadIdx.x == 0 && number < view.pairs.count) {
      const Pair pair = view.pairs.pairs[number];
      sides[0].start(view.out, view.depths + own, view.queues + own, pair.source);
      sides[1].start(view.in, sides[0].depths + view.nodes, sides[0].queue + view.nodes,
                     pair.target);
    }
    __syncthreads();
    if (number >= view.pairs.count) return;
    meet_in_block(view, number, sides[0], sides[1]);
    __syncthreads();
    for (const Side& side : sides) {
      for (unsigned i = threadIdx.x; i < side.size; i += blockDim.x) {
        side.depths[side.queue[i]] = kUnreached;
      }
    }
    __syncthreads();
  }
}

}  // namespace

TwoEnded::TwoEnded(const DeviceCsr& graph, std::size_t at_once)
    : graph_(graph),
      blocks_(static_cast<unsigned>(std::min<std::size_t>(
          at_once, occupancy(meet_pairs, kBlockSize) * graph.context.card().multiprocessors))),
      depths_(graph.context, std::size_t{2} * blocks_ * graph.node_count()),
      queues_(graph.context, depths_.size()),
      counters_(graph.context, 2) {
  fill(depths_, kUnreached, graph.context.stream());
}

EdgeCount TwoEnded::run(const PairsView& pairs) {
  const Context& context = graph_.context;
  fill(counters_, 0, context.stream());
  meet_pairs<<<std::min(blocks_, pairs.count), kBlockSize, 0, context.stream()>>>(
      {pairs, RowsView::of(graph_.out), RowsView::of(graph_.in), graph_.node_count(), depths_.raw(),
       queues_.raw(), counters_.raw(), counters_.raw() + 1});
  check_launch();
  return download_one(context, counters_.raw() + 1);
}

}  // namespace bfs::cuda
