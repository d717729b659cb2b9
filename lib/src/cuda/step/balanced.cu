// The fastest step. Three ideas on top of block queuing:
//
// 1. A warp shares the edges of its rows among its lanes, so uneven rows cost nothing.
// 2. Hubs are set aside, and a second kernel splits their edges over the whole grid.
// 3. Random atomics are several times as fast in the L2 cache as in memory. So a large circuit is
//    claimed one cache-sized window of nodes at a time, which repays reading the edges again.

#include <algorithm>
#include <bit>
#include <memory>

#include "cuda/step/balanced.cuh"
#include "cuda/step/block_queue.cuh"
#include "cuda/step/strategy.cuh"

namespace bfs::cuda {
namespace {

constexpr unsigned kBlockSize = 256;
constexpr unsigned kWarpsPerBlock = kBlockSize / kWarpSize;
constexpr unsigned kQueueCapacity = 2048;

struct Window {
  NodeId first;
  NodeId nodes;

  [[nodiscard]] __device__ bool holds(NodeId node) const { return node - first < nodes; }
};

/// Rows longer than `degree`, by their position in the frontier.
struct Hubs {
  RowList list;
  PackedSize* size;
  unsigned degree;
};

/// Claims the window's share of the edges that for_each_edge(visit) enumerates.
template <class ForEachEdge>
__device__ void claim_edges(const CircuitView& circuit, Window window,
                            const ForEachEdge& for_each_edge) {
  __shared__ NodeId slots[kQueueCapacity];
  __shared__ BlockQueue::Counters counters;
  const BlockQueue queue(counters, slots, kQueueCapacity, circuit.next_level);
  for_each_edge([&](unsigned bid, NodeId neighbor) {
    if (window.holds(neighbor) && circuit.claim(neighbor, bid)) queue.push(neighbor);
  });
  queue.flush();
}

__global__ void __launch_bounds__(kBlockSize)
    expand_rows(CircuitView circuit, Window window, Hubs hubs, unsigned rows_per_warp) {
  const auto position = thread_in_grid() / kWarpSize * rows_per_warp + lane_id();
  Row row;
  if (lane_id() < rows_per_warp && position < circuit.frontier_size) {
    const NodeId parent = circuit.frontier[position];
    row.begin = __ldcs(circuit.offsets + parent);
    row.tag = circuit.bid_of(static_cast<unsigned>(position), parent);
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
    return Row{.begin = circuit.offsets[parent], .tag = circuit.bid_of(position, parent)};
  };
  claim_edges(circuit, window, [&](const auto& visit) {
    for_each_edge_in_grid(hubs.list, hubs.list.unpack(*hubs.size), circuit.neighbors, row_of,
                          visit);
  });
}

NodeId choose_window_nodes(NodeId nodes, EdgeCount edges) {
  // With more windows, reading the edges again costs more than the cache saves.
  constexpr unsigned kMostWindows = 6;
  const std::size_t cached_nodes = tools::gpu_info().l2_bytes / 2 / sizeof(unsigned);
  const auto windows = static_cast<unsigned>(ceil_div<std::size_t>(nodes, cached_nodes));
  const bool repays = windows > 1 && windows <= kMostWindows && edges > nodes / 8;
  return repays ? ceil_div(nodes, windows) : kMaxNodes;
}

}  // namespace

BalancedStep::BalancedStep(std::size_t frontier_limit, EdgeCount longest_row,
                           const StepTuning& tuning)
    : tuning_(tuning),
      hub_positions_(longest_row > tuning.hub_degree ? frontier_limit : 0),
      hub_first_edges_(hub_positions_.size()),
      hub_size_(1) {}

/// Few rows a warp while the card has idle warps: a small step's time is all latency.
unsigned BalancedStep::rows_per_warp(unsigned frontier_size) const {
  if (tuning_.rows_per_warp != 0) return tuning_.rows_per_warp;
  const unsigned warps = resident_blocks(kBlockSize) * kWarpsPerBlock / 2;
  return std::min(kWarpSize, std::bit_ceil(ceil_div(frontier_size, warps)));
}

LaunchShape BalancedStep::shape(unsigned frontier_size) const {
  return {blocks_for(frontier_size, rows_per_warp(frontier_size) * kWarpsPerBlock), kBlockSize,
          kQueueCapacity};
}

void BalancedStep::clear_hubs(cudaStream_t stream) { fill_bytes(hub_size_, 0, stream); }

void BalancedStep::launch(const CircuitView& view, EdgeCount edges, cudaStream_t stream) {
  const RowList list{raw(hub_positions_), raw(hub_first_edges_),
                     RowList::row_bits_for(view.frontier_size, edges)};
  const Hubs hubs{list, raw(hub_size_), tuning_.hub_degree};
  const NodeId window_nodes = tuning_.window_nodes != 0
                                  ? tuning_.window_nodes
                                  : choose_window_nodes(view.node_count, edges);
  for (NodeId first = 0; first < view.node_count; first += window_nodes) {
    const Window window{first, window_nodes};
    expand_rows<<<shape(view.frontier_size).blocks, kBlockSize, 0, stream>>>(
        view, window, hubs, rows_per_warp(view.frontier_size));
    if (hub_positions_.empty()) continue;
    expand_hubs<<<resident_blocks(kBlockSize), kBlockSize, 0, stream>>>(view, window, hubs);
  }
}

StepPlan plan_balanced(const CircuitView& view, const Circuit& circuit, const StepTuning& tuning) {
  EdgeCount longest_row = 0;
  for (NodeId v = 0; v < view.node_count; ++v) {
    longest_row = std::max(longest_row, circuit.offsets[v + 1] - circuit.offsets[v]);
  }
  const EdgeCount edges = tools::frontier_edges(circuit);
  const auto step = std::make_shared<BalancedStep>(view.frontier_size, longest_row, tuning);
  return {step->shape(view.frontier_size), [=] { step->launch(view, edges); },
          [step] { step->clear_hubs(); }};
}

}  // namespace bfs::cuda
