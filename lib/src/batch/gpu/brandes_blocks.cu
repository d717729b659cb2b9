// Betweenness with a block for each source, which suits deep graphs: a level costs only a block's
// barrier.
//
// A node is known by its place in the block's queue. The place tells its level, and the counts lie
// in the order of the queue too, so that those of the few levels in use stay in the cache.

#include <algorithm>
#include <bit>

#include "batch/gpu/brandes.cuh"

namespace bfs::cuda {
namespace {

constexpr unsigned kLargestBrandesBlock = 1024;
constexpr unsigned kNoPlace = ~0U;
constexpr unsigned kClaimed = kNoPlace - 1;
constexpr unsigned kArcsAtOnce = 4;

/// Each array has a part for each block.
struct BrandesView {
  RowsView out;
  RowsView in;
  NodeId nodes;
  TallyView tally;
  unsigned* places;  // kNoPlace between searches
  NodeId* queues;
  unsigned* level_starts;
  double* values;   // counts of paths, and in the sweep weights
  NodeId* sources;  // one whose counts are too large stays, and the others become kNoNode
  unsigned count;
  unsigned* next_source;
};

/// A few arcs of a row, whose loads are under way together. Past its end they have kClaimed.
struct FewArcs {
  EdgeCount first;
  NodeId nodes[kArcsAtOnce];
  unsigned places[kArcsAtOnce];
};

template <class Number>
struct BlockSearch {
  const BrandesView& view;
  unsigned* places;
  NodeId* queue;
  unsigned* level_starts;
  Number* values;
  unsigned* tail;

  /// The sum of the values of v's neighbors at the places from `low` to below `high`.
  template <class Visit>
  __device__ Number sum_row(const RowsView& rows, NodeId v, unsigned low, unsigned high,
                            const Visit& visit) const {
    const EdgeCount first = rows.begin(v);
    const auto length = static_cast<unsigned>(rows.end(v) - first);
    const NodeId* const row = rows.neighbors + first;
    Number sum(0);
    Number piece(0);
    for (unsigned i = 0; i < length; i += kArcsAtOnce) {
      if (i % kArcsInPiece == 0) {
        sum += piece;
        piece = Number(0);
      }
      FewArcs arcs;
      arcs.first = first + i;
#pragma unroll
      for (unsigned k = 0; k < kArcsAtOnce; ++k) {
        arcs.nodes[k] = i + k < length ? __ldg(row + i + k) : kNoNode;
        arcs.places[k] = i + k < length ? places[arcs.nodes[k]] : kClaimed;
      }
      Number terms[kArcsAtOnce];
#pragma unroll
      for (unsigned k = 0; k < kArcsAtOnce; ++k)
        terms[k] =
            arcs.places[k] >= low && arcs.places[k] < high ? values[arcs.places[k]] : Number(0);
      visit(arcs, terms);
#pragma unroll
      for (const Number term : terms) piece += term;
    }
    sum += piece;
    return sum;
  }

  __device__ void queue_new_nodes(const FewArcs& arcs) const {
    bool is_mine[kArcsAtOnce];
    unsigned count = 0;
#pragma unroll
    for (unsigned k = 0; k < kArcsAtOnce; ++k) {
      is_mine[k] = arcs.places[k] == kNoPlace &&
                   atomicCAS(places + arcs.nodes[k], kNoPlace, kClaimed) == kNoPlace;
    }
#pragma unroll
    for (const bool one : is_mine) count += one ? 1 : 0;
    unsigned place = count == 0 ? 0 : atomicAdd(tail, count);
#pragma unroll
    for (unsigned k = 0; k < kArcsAtOnce; ++k) {
      if (!is_mine[k]) continue;
      queue[place] = arcs.nodes[k];
      places[arcs.nodes[k]] = place++;
    }
  }

  /// Returns the number of levels, or 0 if a count is too large for a Number.
  __device__ Depth count_paths() const {
    const bool is_directed =
        view.in.offsets != view.out.offsets || view.in.neighbors.all != view.out.neighbors.all;
    const auto queue_new = [&](const FewArcs& arcs, const Number*) { queue_new_nodes(arcs); };
    Depth depth = 0;
    for (unsigned begin = 0, end = 1; begin < end; ++depth) {
      if (threadIdx.x == 0) level_starts[depth] = begin;
      bool overflows = false;
      for (unsigned i = begin + threadIdx.x; i < end; i += blockDim.x) {
        Number paths = sum_row(view.out, queue[i], 0, is_directed ? 0 : begin, queue_new);
        if (is_directed)
          paths = sum_row(view.in, queue[i], 0, begin, [](const FewArcs&, const Number*) {});
        values[i] = i == 0 ? Number(1) : paths;
        if constexpr (std::is_same_v<Number, double>) overflows = overflows || is_large(paths);
      }
      if (__syncthreads_or(overflows)) return 0;
      begin = end;
      end = *tail;
      __syncthreads();
    }
    return depth;
  }

  __device__ void sweep_back(Depth levels) const {
    const TallyView& tally = view.tally;
    const unsigned reached = *tail;
    for (unsigned end = reached; levels-- > 0;) {
      const unsigned begin = level_starts[levels];
      for (unsigned i = begin + threadIdx.x; i < end; i += blockDim.x) {
        const NodeId v = queue[i];
        const Number paths = values[i];
        Number weight =
            sum_row(view.out, v, end, reached, [&](const FewArcs& arcs, const Number* weights) {
              if (!tally.of_edges) return;
#pragma unroll
              for (unsigned k = 0; k < kArcsAtOnce; ++k)
                tally.add(arcs.first + k, product(paths, weights[k]));
            });
        if (!tally.of_edges)
          tally.add(v, node_term(product(paths, weight), i == 0, tally.with_endpoints));
        weight += inverse(paths);
        values[i] = weight;
      }
      __syncthreads();
      end = begin;
    }
  }

  __device__ void clear() const {
    constexpr unsigned kPlacesInLine = 16;  // which one scattered write costs as much as
    const bool are_few = *tail < view.nodes / kPlacesInLine;
    for (unsigned i = threadIdx.x; i < (are_few ? *tail : view.nodes); i += blockDim.x)
      places[are_few ? queue[i] : i] = kNoPlace;
  }
};

template <class Number>
__global__ void __launch_bounds__(kLargestBrandesBlock)
    add_source_in_block(const __grid_constant__ BrandesView view) {
  __shared__ unsigned tail;
  __shared__ unsigned turn;
  const std::size_t own = std::size_t{blockIdx.x} * view.nodes;
  const BlockSearch<Number> search{view,
                                   view.places + own,
                                   view.queues + own,
                                   view.level_starts + own,
                                   reinterpret_cast<Number*>(view.values) + own,
                                   &tail};
  for (;;) {
    if (threadIdx.x == 0) turn = atomicAdd(view.next_source, 1);
    if (threadIdx.x == 0 && turn < view.count) {
      search.queue[0] = view.sources[turn];
      search.places[search.queue[0]] = 0;
      tail = 1;
    }
    __syncthreads();
    if (turn >= view.count) return;
    const Depth levels = search.count_paths();
    search.sweep_back(levels);
    if (threadIdx.x == 0 && levels != 0) view.sources[turn] = kNoNode;
    search.clear();
    __syncthreads();
  }
}

}  // namespace

BrandesBlocks::BrandesBlocks(const DeviceCsr& graph, const Setup& setup)
    : graph_(graph),
      threads_(std::clamp(std::bit_ceil(setup.level_size), 4 * kWarpSize, kLargestBrandesBlock)),
      blocks_(static_cast<unsigned>(std::min<std::size_t>(
          setup.at_once, kLargestBrandesBlock / threads_ * graph.context.card().multiprocessors))),
      places_(graph.context, std::size_t{blocks_} * graph.node_count()),
      queues_(graph.context, places_.size()),
      level_starts_(graph.context, places_.size()),
      // A wide number takes the room of two, so half of the blocks work on those.
      values_(graph.context, std::size_t{std::max(blocks_, 2U)} * graph.node_count()),
      sources_(graph.context, std::size_t{blocks_} * kTurns),
      next_source_(graph.context, 1) {
  fill(places_, kNoPlace, graph.context.stream());
}

template <class Number>
std::vector<NodeId> BrandesBlocks::add_in(std::span<const NodeId> sources, const TallyView& tally) {
  const Context& context = graph_.context;
  const auto count = static_cast<unsigned>(sources.size());
  const std::size_t room = values_.size() * sizeof(double) / sizeof(Number) / graph_.node_count();
  copy_on_stream(sources_.raw(), sources.data(), count, context.stream());
  fill(next_source_, 0, context.stream());
  add_source_in_block<Number>
      <<<std::min({blocks_, count, static_cast<unsigned>(room)}), threads_, 0, context.stream()>>>(
          {RowsView::of(graph_.out), RowsView::of(graph_.in), graph_.node_count(), tally,
           places_.raw(), queues_.raw(), level_starts_.raw(), values_.raw(), sources_.raw(), count,
           next_source_.raw()});
  check_launch();
  std::vector<NodeId> left = download(context, sources_.raw(), count);
  std::erase(left, kNoNode);
  return left;
}

void BrandesBlocks::add(std::span<const NodeId> sources, const TallyView& tally) {
  const std::vector<NodeId> too_large = add_in<double>(sources, tally);
  if (!too_large.empty()) add_in<WideNumber>(too_large, tally);
}

}  // namespace bfs::cuda
