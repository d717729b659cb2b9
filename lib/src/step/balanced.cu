// The fastest step. Four ideas on top of block queuing:
//
// 1. A warp shares the edges of its rows among its lanes, so uneven rows cost nothing.
// 2. Hubs are set aside, and a second kernel splits their edges over the whole grid.
// 3. Random atomics are several times as fast in the L2 cache as in memory. So a large circuit is
//    claimed one cache-sized window of nodes at a time, which repays reading the edges again.
// 4. Every gate is evaluated ahead, for both outputs that a parent can have. That table takes two
//    bits a node, so it stays in the cache where the nodes themselves would not.

#include <thrust/tabulate.h>

#include <algorithm>
#include <bit>
#include <memory>

#include "gpu/row_list.cuh"
#include "step/strategy.cuh"

namespace bfs::cuda {
namespace {

constexpr unsigned kWarpsPerBlock = kBlockSize / kWarpSize;
constexpr unsigned kQueueCapacity = 2048;

/// One word of the table, which holds the responses of 16 nodes.
struct PackResponses {
  CircuitView circuit;

  __device__ unsigned operator()(std::size_t word) const {
    const std::size_t first = word * kResponsesPerWord;
    unsigned packed = 0;
    for (unsigned i = 0; i < kResponsesPerWord && first + i < circuit.node_count; ++i) {
      packed |= response(circuit.nodes[first + i]) << (2 * i);
    }
    return packed;
  }
};

/// The nodes that a launch may claim.
struct Window {
  const unsigned* responses;
  NodeId first;
  NodeId nodes;

  [[nodiscard]] __device__ bool holds(NodeId node) const { return node - first < nodes; }

  [[nodiscard]] __device__ unsigned output_of(NodeId node, unsigned signal) const {
    const unsigned word = __ldg(responses + node / kResponsesPerWord);
    return word >> (node % kResponsesPerWord * 2 + signal) & 1;
  }
};

/// A frontier node's rank above its own output. That is read from its claim, which holds it in any
/// level, and which no thread changes: no claim is below rank 0.
__device__ unsigned bid_of(const CircuitView& circuit, unsigned position, NodeId parent) {
  return 2 * (position + 1) + (circuit.claims[parent] & 1);
}

/// Rows longer than `degree`, by their position in the frontier.
struct Hubs {
  RowList list;
  PackedSize* size;
  unsigned degree;
};

/// Block queuing, for the window's share of the edges that for_each_edge(visit) enumerates.
template <class ForEachEdge>
__device__ void claim_edges(const CircuitView& circuit, Window window,
                            const ForEachEdge& for_each_edge) {
  __shared__ NodeId queue[kQueueCapacity];
  __shared__ unsigned finds;
  __shared__ unsigned global_start;
  if (threadIdx.x == 0) finds = 0;
  __syncthreads();
  for_each_edge([&](unsigned bid, NodeId neighbor) {
    if (!window.holds(neighbor)) return;
    const unsigned claim = (bid & ~1U) | window.output_of(neighbor, bid & 1);
    if (atomicMin(&circuit.claims[neighbor], claim) != kUnvisited) return;
    if (const unsigned slot = atomicAdd(&finds, 1); slot < kQueueCapacity) {
      queue[slot] = neighbor;
    } else {
      circuit.next_level[atomicAdd(circuit.next_size, 1)] = neighbor;
    }
  });
  __syncthreads();
  const unsigned filled = min(finds, kQueueCapacity);
  if (threadIdx.x == 0 && filled > 0) global_start = atomicAdd(circuit.next_size, filled);
  __syncthreads();
  for (unsigned slot = threadIdx.x; slot < filled; slot += blockDim.x) {
    circuit.next_level[global_start + slot] = queue[slot];
  }
}

__global__ void __launch_bounds__(kBlockSize)
    expand_rows(CircuitView circuit, Window window, Hubs hubs, unsigned rows_per_warp) {
  const auto position = thread_in_grid() / kWarpSize * rows_per_warp + lane_id();
  Row row;
  if (lane_id() < rows_per_warp && position < circuit.frontier_size) {
    const NodeId parent = circuit.frontier[position];
    row.begin = __ldcs(circuit.offsets + parent);
    row.tag = bid_of(circuit, static_cast<unsigned>(position), parent);
    const EdgeCount degree = __ldcs(circuit.offsets + parent + 1) - row.begin;
    if (degree <= hubs.degree) {
      row.length = static_cast<unsigned>(degree);
    } else if (window.first == 0) {
      hubs.list.append(hubs.size, static_cast<unsigned>(position), degree);
    }
  }
  claim_edges(circuit, window,
              [&](const auto& visit) { for_each_edge_in_warp(circuit.neighbors, row, visit); });
}

__global__ void __launch_bounds__(kBlockSize)
    expand_hubs(CircuitView circuit, Window window, Hubs hubs) {
  const auto row_of = [&](unsigned position) {
    const NodeId parent = circuit.frontier[position];
    return Row{circuit.offsets[parent], 0, bid_of(circuit, position, parent)};
  };
  claim_edges(circuit, window, [&](const auto& visit) {
    for_each_edge_in_grid(hubs.list, hubs.list.unpack(*hubs.size), circuit.neighbors, row_of,
                          visit);
  });
}

NodeId choose_window_nodes(const Card& card, NodeId nodes, EdgeCount edges) {
  // With more windows, reading the edges again costs more than the cache saves.
  constexpr unsigned kMostWindows = 6;
  const std::size_t cached_nodes = card.l2_bytes / 2 / sizeof(unsigned);
  const auto windows = static_cast<unsigned>(ceil_div<std::size_t>(nodes, cached_nodes));
  const bool repays = windows > 1 && windows <= kMostWindows && edges > nodes / 8;
  return repays ? ceil_div(nodes, windows) : kMaxNodes;
}

class Balanced final : public StepStrategy {
 public:
  Balanced(const Context& context, NodeId nodes, const StepLoad& load, const StepTuning& tuning)
      : card_(context.card()),
        tuning_(tuning),
        responses_(context, ceil_div(nodes, kResponsesPerWord)),
        hub_positions_(context, load.longest_row > tuning.hub_degree ? load.frontier_size : 0),
        hub_first_edges_(context, hub_positions_.size()),
        hub_size_(context, 1) {
    load_kernels(expand_rows, expand_hubs);
    Balanced::clear_scratch(context.stream());  // which loads Thrust's kernel too
  }

  [[nodiscard]] LaunchShape shape(unsigned frontier_size) const override {
    return {blocks_for(frontier_size, rows_per_warp(frontier_size) * kWarpsPerBlock), kBlockSize,
            kQueueCapacity};
  }

  bool tabulate_gates(const CircuitView& circuit, cudaStream_t stream) override {
    thrust::tabulate(queued_on(stream), responses_.begin(), responses_.end(),
                     PackResponses{circuit});
    return true;
  }

  void clear_scratch(cudaStream_t stream) override { fill(hub_size_, 0, stream); }

  void launch(const CircuitView& circuit, EdgeCount edges, cudaStream_t stream) override {
    const RowList list{hub_positions_.raw(), hub_first_edges_.raw(),
                       RowList::row_bits_for(circuit.frontier_size, edges)};
    const Hubs hubs{list, hub_size_.raw(), tuning_.hub_degree};
    const NodeId window_nodes = tuning_.window_nodes != 0
                                    ? tuning_.window_nodes
                                    : choose_window_nodes(card_, circuit.node_count, edges);
    for (NodeId first = 0; first < circuit.node_count; first += window_nodes) {
      const Window window{responses_.raw(), first, window_nodes};
      expand_rows<<<shape(circuit.frontier_size).blocks, kBlockSize, 0, stream>>>(
          circuit, window, hubs, rows_per_warp(circuit.frontier_size));
      if (hub_positions_.size() == 0) continue;
      expand_hubs<<<resident_blocks(card_), kBlockSize, 0, stream>>>(circuit, window, hubs);
    }
  }

 private:
  /// Few rows a warp while the card has idle warps: a small step's time is all latency.
  [[nodiscard]] unsigned rows_per_warp(unsigned frontier_size) const {
    if (tuning_.rows_per_warp != 0) return tuning_.rows_per_warp;
    const unsigned warps = resident_blocks(card_) * kWarpsPerBlock / 2;
    return std::min(kWarpSize, std::bit_ceil(ceil_div(frontier_size, warps)));
  }

  Card card_;
  StepTuning tuning_;
  DeviceVector<unsigned> responses_;
  DeviceVector<unsigned> hub_positions_;  // empty if the circuit has no hub
  DeviceVector<EdgeCount> hub_first_edges_;
  DeviceVector<PackedSize> hub_size_;
};

}  // namespace

StrategyPtr make_balanced(const Context& context, NodeId nodes, const StepLoad& load,
                          const StepTuning& tuning) {
  return std::make_unique<Balanced>(context, nodes, load, tuning);
}

}  // namespace bfs::cuda
