// Betweenness from 32 sources in one pass over the rows, which suits shallow graphs. Every node has
// 32 values in a row, so one load of a warp serves all the sources.
//
// A value is published when its level is over. So when a source comes to a node, the only neighbors
// with a value in its lane are those of the level before, and in the sweep back those of the level
// after. A level has two steps in either direction: sum each piece of the rows, and then settle
// each node that some source arrives at. blockIdx.y is one of several passes that run at once.

#include <algorithm>

#include "batch/gpu/brandes.cuh"

namespace bfs::cuda {
namespace {

/// The lanes that come to a node at one level.
struct Arrival {
  NodeId node;
  unsigned lanes;
};

/// What a pass carries from one level to the next.
struct LaneState {
  unsigned long long arrivals;
  unsigned long long arcs;  // out of the nodes that the level reached
  unsigned lanes;           // that reached any
  unsigned live;            // the lanes of the level before
  bool is_narrow;           // few nodes are near those of the level before
  bool overflows;
};

struct LaneNode {
  unsigned arriving;  // the lanes of this level
  Depth changed;      // 1 + the last level that reached it
  Depth near;         // the last narrow level that may reach it
};

struct LanesView {
  PiecesView out;
  PiecesView in;
  NodeId node_count;
  std::size_t slot_count;
  EdgeCount narrow_arcs;
  TallyView tally;
  Depth level;

  // Each array has a part for each pass.
  const NodeId* sources;  // kNoNode in a lane that has none
  const Depth* starts;
  LaneState* state;
  LaneNode* nodes;
  unsigned* published;
  double* values;    // counts of paths, and in the sweep weights
  double* sums;      // of each piece, in its slot
  unsigned* summed;  // the lanes of a slot that are not 0
  Arrival* arrivals;
  unsigned long long* level_starts;  // among the arrivals

  [[nodiscard]] __host__ __device__ static std::size_t most_levels(NodeId nodes) {
    return 2 * std::size_t{nodes} + 2;  // a source may start late
  }

  [[nodiscard]] __device__ LanesView own_pass() const {
    const std::size_t pass = blockIdx.y;
    LanesView own = *this;
    own.sources += pass * kWarpSize;
    own.starts += pass * kWarpSize;
    own.state += pass;
    own.nodes += pass * node_count;
    own.published += pass * node_count;
    own.values += pass * node_count * kWarpSize;
    own.sums += pass * slot_count * kWarpSize;
    own.summed += pass * slot_count;
    own.arrivals += pass * node_count * kWarpSize;
    own.level_starts += pass * most_levels(node_count);
    return own;
  }

  /// From the first arcs of a row and of its piece. Later pieces all begin a piece's length or more
  /// apart.
  [[nodiscard]] __device__ std::size_t slot(NodeId v, EdgeCount row, EdgeCount piece) const {
    return piece == row ? v : node_count + piece / kArcsInPiece;
  }

  __device__ void arrive(NodeId v, unsigned lanes) const {
    if (atomicOr(&nodes[v].arriving, lanes) == 0)
      arrivals[atomicAdd(&state->arrivals, 1ULL)].node = v;
  }

  /// The whole warp calls this. Each lane gets its own sum of the row's pieces.
  [[nodiscard]] __device__ double row_sum(const RowsView& rows, NodeId v, unsigned lanes) const {
    const EdgeCount begin = rows.begin(v);
    const EdgeCount end = rows.end(v);
    double sum = 0;
#pragma unroll 8
    for (EdgeCount piece = begin; piece < end; piece += kArcsInPiece) {
      const std::size_t at = slot(v, begin, piece);
      sum += has_own_lane(summed[at] & lanes) ? sums[at * kWarpSize + lane_id()] : 0;
    }
    return sum;
  }

  [[nodiscard]] __device__ double& value(NodeId v) const {
    return values[std::size_t{v} * kWarpSize + lane_id()];
  }

  __device__ static bool has_own_lane(unsigned lanes) { return (lanes >> lane_id() & 1) != 0; }
};

/// A warp for each pass.
__global__ void begin_lane_level(const __grid_constant__ LanesView all) {
  const LanesView pass = all.own_pass();
  LaneState& state = *pass.state;
  if (lane_id() == 0) {
    pass.level_starts[pass.level] = state.arrivals;
    state = {state.arrivals, 0, 0, state.lanes, state.arcs < pass.narrow_arcs, state.overflows};
  }
  __syncwarp();
  if (pass.sources[lane_id()] != kNoNode && pass.starts[lane_id()] == pass.level)
    pass.arrive(pass.sources[lane_id()], 1U << lane_id());
}

__global__ void __launch_bounds__(kBlockSize)
    mark_near_nodes(const __grid_constant__ LanesView all) {
  const LanesView pass = all.own_pass();
  if (!pass.state->is_narrow || pass.state->live == 0) return;
  pass.out.for_each([&](NodeId u) { return pass.nodes[u].changed == pass.level; },
                    [&](const Piece& piece) {
                      for_each_edge_in_warp(
                          pass.out.rows.neighbors, {piece.begin, piece.length},
                          [&](unsigned /*tag*/, NodeId v) { pass.nodes[v].near = pass.level; });
                    });
}

/// A neighbor that holds values in lanes which the row of the lane `owner` wants.
struct alignas(16) Holder {
  NodeId node;
  unsigned lanes;
  unsigned owner;
};

constexpr unsigned kHoldersAtOnce = kLoadsInFlight * kWarpSize;

/// Lists the holders among a batch of arcs, in their order, and returns how many there are.
__device__ unsigned list_holders(const LanesView& pass, const unsigned* owners, const NodeId* nodes,
                                 unsigned wanted, Holder* holders) {
  unsigned lanes[kLoadsInFlight];
#pragma unroll
  for (unsigned k = 0; k < kLoadsInFlight; ++k)
    lanes[k] = nodes[k] == kNoNode ? 0 : pass.published[nodes[k]];
  unsigned count = 0;
#pragma unroll
  for (unsigned k = 0; k < kLoadsInFlight; ++k) {
    const unsigned owner = nodes[k] == kNoNode ? 0 : owners[k];
    const unsigned held = lanes[k] & from_lane(wanted, owner);
    const unsigned finders = __ballot_sync(kAllLanes, held != 0);
    if (held != 0)
      holders[count + count_bits(finders & ((1U << lane_id()) - 1))] = {nodes[k], held, owner};
    count += count_bits(finders);
  }
  return count;
}

/// Each lane brings a piece, and the warp sums them one after the other. Returns the lanes in which
/// this lane's piece has a sum.
__device__ unsigned sum_pieces(const LanesView& pass, const RowsView& rows, const Piece& piece,
                               unsigned wanted) {
  constexpr unsigned kValuesInFlight = 8;
  __shared__ Holder all_holders[kBlockSize / kWarpSize][kHoldersAtOnce];
  Holder* const holders = all_holders[threadIdx.x / kWarpSize];
  const std::size_t slot =
      piece.node == kNoNode ? 0 : pass.slot(piece.node, rows.begin(piece.node), piece.begin);
  unsigned own_lanes = 0;
  unsigned owner = 0;
  double sum = 0;
  const auto end_piece = [&] {
    const unsigned lanes = __ballot_sync(kAllLanes, sum != 0);
    const std::size_t at = from_lane(slot, owner) * kWarpSize + lane_id();
    if (sum != 0) pass.sums[at] = sum;
    if (lane_id() == owner) own_lanes = lanes;
    sum = 0;
  };
  for_each_edge_batch_in_warp(
      rows.neighbors, {piece.begin, piece.length, lane_id()},
      [&](const unsigned* owners, const NodeId* nodes) {
        const unsigned count = list_holders(pass, owners, nodes, wanted, holders);
        __syncwarp();
        for (unsigned first = 0; first < count; first += kValuesInFlight) {
          double terms[kValuesInFlight];
          unsigned term_owners[kValuesInFlight];
#pragma unroll
          for (unsigned k = 0; k < kValuesInFlight; ++k) {
            const Holder holder = holders[min(first + k, count - 1)];
            const bool is_held = first + k < count && LanesView::has_own_lane(holder.lanes);
            terms[k] = is_held ? pass.value(holder.node) : 0;
            term_owners[k] = holder.owner;
          }
#pragma unroll
          for (unsigned k = 0; k < kValuesInFlight; ++k) {
            if (term_owners[k] != owner) end_piece();
            owner = term_owners[k];
            sum += terms[k];
          }
        }
        __syncwarp();
      });
  end_piece();
  if (piece.node != kNoNode) pass.summed[slot] = own_lanes;
  return own_lanes;
}

__global__ void __launch_bounds__(kBlockSize) sum_paths(const __grid_constant__ LanesView all) {
  const LanesView pass = all.own_pass();
  const unsigned live = pass.state->live;
  const bool is_narrow = pass.state->is_narrow;
  if (live == 0) return;
  const auto wanted = [&](NodeId v) { return v == kNoNode ? 0 : live & ~pass.published[v]; };
  pass.in.for_each(
      [&](NodeId v) { return (!is_narrow || pass.nodes[v].near == pass.level) && wanted(v) != 0; },
      [&](const Piece& piece) {
        const unsigned lanes = sum_pieces(pass, pass.in.rows, piece, wanted(piece.node));
        if (lanes != 0) pass.arrive(piece.node, lanes);
      });
}

/// A warp for each arrival.
__global__ void __launch_bounds__(kBlockSize) settle_paths(const __grid_constant__ LanesView all) {
  const LanesView pass = all.own_pass();
  const NodeId source = pass.sources[lane_id()];
  const auto end = pass.state->arrivals;
  unsigned long long arcs = 0;
  unsigned all_lanes = 0;
  for (auto i = pass.level_starts[pass.level] + warp_in_grid(); i < end; i += warps_in_grid()) {
    const NodeId v = pass.arrivals[i].node;
    const unsigned lanes = pass.nodes[v].arriving;
    const unsigned sources = __ballot_sync(kAllLanes, v == source);
    const double paths = pass.row_sum(pass.in.rows, v, lanes & ~sources);
    if (LanesView::has_own_lane(lanes)) pass.value(v) = v == source ? 1 : paths;
    if (is_large(paths)) pass.state->overflows = true;
    arcs += pass.out.rows.degree(v);
    all_lanes |= lanes;
    __syncwarp();
    if (lane_id() != 0) continue;
    pass.arrivals[i].lanes = lanes;
    pass.nodes[v] = {0, pass.level + 1, 0};
    atomicOr(pass.published + v, lanes);
  }
  if (lane_id() != 0 || all_lanes == 0) return;
  atomicAdd(&pass.state->arcs, arcs);
  atomicOr(&pass.state->lanes, all_lanes);
}

/// In the sweep back, the nodes of a level are known from the list of arrivals.
__global__ void recall_level(const __grid_constant__ LanesView all) {
  const LanesView pass = all.own_pass();
  const auto end = pass.level_starts[pass.level + 1];
  for (auto i = pass.level_starts[pass.level] + thread_in_grid(); i < end; i += threads_in_grid())
    pass.nodes[pass.arrivals[i].node].arriving = pass.arrivals[i].lanes;
}

__global__ void __launch_bounds__(kBlockSize) sum_weights(const __grid_constant__ LanesView all) {
  const LanesView pass = all.own_pass();
  const auto wanted = [&](NodeId v) { return v == kNoNode ? 0 : pass.nodes[v].arriving; };
  pass.out.for_each(
      [&](NodeId v) { return wanted(v) != 0; },
      [&](const Piece& piece) { sum_pieces(pass, pass.out.rows, piece, wanted(piece.node)); });
}

/// Lane 0 gets the terms of the whole warp.
struct GatherInWarp {
  __device__ Terms operator()(Terms terms) const {
#pragma unroll
    for (int step = kWarpSize / 2; step > 0; step /= 2) {
      terms.high += __shfl_xor_sync(kAllLanes, terms.high, step);
      terms.low += __shfl_xor_sync(kAllLanes, terms.low, step);
    }
    return lane_id() == 0 ? terms : Terms{};
  }
};

__global__ void __launch_bounds__(kBlockSize) score_arcs(const __grid_constant__ LanesView all) {
  const LanesView pass = all.own_pass();
  const auto score_piece = [&](NodeId v, EdgeCount begin, unsigned length) {
    const unsigned wanted = pass.nodes[v].arriving;
    for (EdgeCount arc = begin; arc < begin + length; ++arc) {
      const NodeId w = pass.out.rows.neighbors[arc];
      const unsigned lanes = wanted & pass.published[w];
      if (lanes == 0) continue;
      const double term =
          LanesView::has_own_lane(lanes) ? product(pass.value(v), pass.value(w)) : 0;
      pass.tally.add(arc, term, GatherInWarp());
    }
  };
  pass.out.for_each([&](NodeId v) { return pass.nodes[v].arriving != 0; },
                    [&](const Piece& piece) {
                      for (unsigned todo = __ballot_sync(kAllLanes, piece.length != 0); todo != 0;
                           todo &= todo - 1) {
                        const unsigned owner = lowest_bit(todo);
                        score_piece(from_lane(piece.node, owner), from_lane(piece.begin, owner),
                                    from_lane(piece.length, owner));
                      }
                    });
}

/// A warp for each arrival.
__global__ void __launch_bounds__(kBlockSize)
    settle_weights(const __grid_constant__ LanesView all) {
  const LanesView pass = all.own_pass();
  const NodeId source = pass.sources[lane_id()];
  const auto end = pass.level_starts[pass.level + 1];
  for (auto i = pass.level_starts[pass.level] + warp_in_grid(); i < end; i += warps_in_grid()) {
    const auto [v, lanes] = pass.arrivals[i];
    const bool has_arrived = LanesView::has_own_lane(lanes);
    const double paths = has_arrived ? pass.value(v) : 1;
    const double weight = pass.row_sum(pass.out.rows, v, lanes);
    if (has_arrived) pass.value(v) = weight + inverse(paths);
    const double term = node_term(product(paths, weight), v == source, pass.tally.with_endpoints);
    if (!pass.tally.of_edges) pass.tally.add(v, has_arrived ? term : 0, GatherInWarp());
    if (lane_id() != 0) continue;
    pass.nodes[v].arriving = 0;
    atomicOr(pass.published + v, lanes);
  }
}

}  // namespace

struct BrandesLanes::Arrays {
  Arrays(const DeviceCsr& csr, std::size_t passes)
      : graph(csr),
        slot_count(graph.node_count() + graph.arc_count() / kArcsInPiece + 1),
        out(graph.context, graph.out, kArcsInPiece),
        in(graph.context, graph.in, kArcsInPiece),
        sources(graph.context, passes * kWarpSize),
        starts(graph.context, passes * kWarpSize),
        states(graph.context, passes),
        nodes(graph.context, passes * graph.node_count()),
        published(graph.context, nodes.size()),
        values(graph.context, nodes.size() * kWarpSize),
        sums(graph.context, passes * slot_count * kWarpSize),
        summed(graph.context, passes * slot_count),
        arrivals(graph.context, nodes.size() * kWarpSize),
        level_starts(graph.context, passes * LanesView::most_levels(graph.node_count())) {}

  [[nodiscard]] LanesView view(const TallyView& tally) const {
    constexpr EdgeCount kNarrowShare = 8;
    return {out.view(),
            in.view(),
            graph.node_count(),
            slot_count,
            graph.arc_count() / kNarrowShare,
            tally,
            0,
            sources.raw(),
            starts.raw(),
            states.raw(),
            nodes.raw(),
            published.raw(),
            values.raw(),
            sums.raw(),
            summed.raw(),
            arrivals.raw(),
            level_starts.raw()};
  }

  /// Returns the level of the last start.
  [[nodiscard]] Depth begin(const Searches& searches) const {
    cudaStream_t stream = graph.context.stream();
    std::vector<NodeId> lane_sources(sources.size(), kNoNode);
    std::vector<Depth> lane_starts(sources.size());
    std::ranges::copy(searches.sources, lane_sources.begin());
    for (std::size_t first = 0; first < searches.sources.size(); first += kWarpSize)
      std::ranges::copy(searches.part(first, kWarpSize, 0).starts(), &lane_starts[first]);
    copy_on_stream(sources.raw(), lane_sources.data(), sources.size(), stream);
    copy_on_stream(starts.raw(), lane_starts.data(), starts.size(), stream);
    fill(states, LaneState{}, stream);
    fill(nodes, LaneNode{}, stream);
    fill(published, 0, stream);
    return std::ranges::max(lane_starts);
  }

  const DeviceCsr& graph;
  std::size_t slot_count;
  RowPieces out;
  RowPieces in;
  DeviceVector<NodeId> sources;
  DeviceVector<Depth> starts;
  DeviceVector<LaneState> states;
  DeviceVector<LaneNode> nodes;
  DeviceVector<unsigned> published;
  DeviceVector<double> values;
  DeviceVector<double> sums;
  DeviceVector<unsigned> summed;
  DeviceVector<Arrival> arrivals;
  DeviceVector<unsigned long long> level_starts;
};

BrandesLanes::BrandesLanes(const DeviceCsr& graph, const Setup& setup)
    : arrays_(std::make_unique<Arrays>(graph, ceil_div(setup.at_once, Scorer::kLanes))) {}

BrandesLanes::~BrandesLanes() = default;

bool BrandesLanes::add(const Searches& searches, const TallyView& tally) {
  constexpr unsigned kWorkOfBlock = 1 << 13;  // nodes and arcs
  const DeviceCsr& graph = arrays_->graph;
  const Context& context = graph.context;
  cudaStream_t stream = context.stream();
  const auto passes = static_cast<unsigned>(ceil_div(searches.sources.size(), Scorer::kLanes));
  const dim3 for_passes(1, passes);
  const dim3 for_rows(blocks_for(graph.node_count() + graph.arc_count(), kWorkOfBlock), passes);
  const dim3 for_arrivals(ceil_div(resident_blocks(context.card()), passes), passes);

  LanesView view = arrays_->view(tally);
  const Depth last_start = arrays_->begin(searches);
  for (bool goes_on = true; goes_on; ++view.level) {
    searches.check_pulse();
    begin_lane_level<<<for_passes, kWarpSize, 0, stream>>>(view);
    mark_near_nodes<<<for_rows, kBlockSize, 0, stream>>>(view);
    sum_paths<<<for_rows, kBlockSize, 0, stream>>>(view);
    settle_paths<<<for_arrivals, kBlockSize, 0, stream>>>(view);
    check_launch();
    goes_on = view.level < last_start;
    for (const LaneState& state : download(context, view.state, passes)) {
      if (state.overflows) return false;
      goes_on = goes_on || state.lanes != 0;
    }
  }

  fill(arrays_->published, 0, stream);
  for (--view.level; view.level-- > 0;) {  // the last level was empty
    searches.pulse->check_cancelled();
    recall_level<<<for_arrivals, kBlockSize, 0, stream>>>(view);
    sum_weights<<<for_rows, kBlockSize, 0, stream>>>(view);
    if (tally.of_edges) score_arcs<<<for_rows, kBlockSize, 0, stream>>>(view);
    settle_weights<<<for_arrivals, kBlockSize, 0, stream>>>(view);
  }
  check_launch();
  return true;
}

}  // namespace bfs::cuda
