// Betweenness from 32 sources in one pass over the rows, which suits shallow graphs. Every node has
// 32 values in a row, so one load of a warp serves all the sources.
//
// A value is published when its level is over. So when a source comes to a node, the only neighbors
// with a value in its lane are those of the level before, and in the sweep back those of the level
// after. A level has two steps in either direction: sum each piece of the rows, and then settle
// each node that some source arrives at. blockIdx.y is one of several passes that run at once.

#include <algorithm>

#include "batch/gpu/lane_sums.cuh"
#include "gpu/warp_bits.cuh"

namespace bfs::cuda {
namespace {

/// A warp for each pass.
__global__ void begin_lane_level(const __grid_constant__ LanesView all) {
  const LanesView pass = all.own_pass();
  LaneState& state = *pass.state;
  if (lane_id() == 0) {
    pass.level_starts[pass.level] = state.arrivals;
    state = {state.arrivals, 0, 0, state.lanes, state.arcs < pass.narrow_arcs, state.overflows};
  }
  __syncwarp();
  const NodeId source = pass.sources[lane_id()];
  if (source == kNoNode || pass.starts[lane_id()] != pass.level) return;
  pass.values_of(source)[lane_id()] = 1;
  pass.arrive(source, 1U << lane_id());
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

__global__ void __launch_bounds__(kBlockSize) sum_paths(const __grid_constant__ LanesView all) {
  const LanesView pass = all.own_pass();
  const unsigned live = pass.state->live;
  const bool is_narrow = pass.state->is_narrow;
  if (live == 0) return;
  const auto wanted = [&](NodeId v) { return v == kNoNode ? 0 : live & ~pass.published[v]; };
  pass.in.for_each(
      [&](NodeId v) { return (!is_narrow || pass.nodes[v].near == pass.level) && wanted(v) != 0; },
      [&](const Piece& piece) {
        const unsigned lanes =
            sum_pieces_of(pass, pass.in.rows, piece, wanted(piece.node), pass.values);
        if (lanes != 0) pass.arrive(piece.node, lanes);
      });
}

/// A thread for each arrival. The counts of short rows are in place already.
__global__ void __launch_bounds__(kBlockSize) settle_paths(const __grid_constant__ LanesView all) {
  const LanesView pass = all.own_pass();
  const NodeId source = pass.sources[lane_id()];
  const auto end = pass.state->arrivals;
  unsigned long long arcs = 0;
  unsigned lanes = 0;
  pass.for_each_arrival(end, [&](unsigned long long i) {
    Arrival own{};
    if (i < end) {
      own = {pass.arrivals[i].node, pass.nodes[pass.arrivals[i].node].arriving};
      pass.arrivals[i] = own;
      pass.nodes[own.node] = {0, pass.level + 1, 0};
      pass.published[own.node] |= own.lanes;
      arcs += pass.out.rows.degree(own.node);
      lanes |= own.lanes;
    }
    pass.sum_long_rows(pass.in.rows, own, [&](NodeId v, double paths) {
      if (v == source) return;
      pass.values_of(v)[lane_id()] = paths;
      if (is_large(paths)) pass.state->overflows = true;
    });
  });
  for (int step = kWarpSize / 2; step > 0; step /= 2) {
    arcs += __shfl_xor_sync(kAllLanes, arcs, step);
    lanes |= __shfl_xor_sync(kAllLanes, lanes, step);
  }
  if (lane_id() != 0 || lanes == 0) return;
  atomicAdd(&pass.state->arcs, arcs);
  atomicOr(&pass.state->lanes, lanes);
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
  pass.out.for_each([&](NodeId v) { return wanted(v) != 0; },
                    [&](const Piece& piece) {
                      sum_pieces_of(pass, pass.out.rows, piece, wanted(piece.node), pass.sums);
                    });
}

/// A thread for each arc.
__global__ void __launch_bounds__(kBlockSize) score_arcs(const __grid_constant__ LanesView all) {
  const LanesView pass = all.own_pass();
  const auto score = [&](NodeId v, EdgeCount arc) {
    const NodeId w = pass.out.rows.neighbors[arc];
    TallyView::Entry entry;
    for (unsigned lanes = pass.nodes[v].arriving & pass.published[w]; lanes != 0;
         lanes &= lanes - 1)
      entry.add(
          product(pass.values_of(v)[lowest_bit(lanes)], pass.values_of(w)[lowest_bit(lanes)]));
    pass.tally.add(arc, entry);
  };
  pass.out.for_each([&](NodeId v) { return pass.nodes[v].arriving != 0; },
                    [&](const Piece& piece) {
                      const WarpItems arcs(piece.length);
                      for (unsigned i = lane_id(); i - lane_id() < arcs.total(); i += kWarpSize) {
                        const unsigned owner = arcs.owner(i);
                        const NodeId v = from_lane(piece.node, owner);
                        const EdgeCount arc = from_lane(piece.begin - arcs.first(), owner) + i;
                        if (i < arcs.total()) score(v, arc);
                      }
                    });
}

/// A thread for each value of an arrival, so that neighboring threads read the same row of values.
__global__ void __launch_bounds__(kBlockSize)
    settle_weights(const __grid_constant__ LanesView all) {
  const LanesView pass = all.own_pass();
  const auto end = pass.level_starts[pass.level + 1];
  pass.for_each_arrival(end, [&](unsigned long long i) {
    const Arrival own = i < end ? pass.arrivals[i] : Arrival{};
    pass.sum_long_rows(pass.out.rows, own,
                       [&](NodeId v, double sum) { pass.sums_of(v)[lane_id()] = sum; });
    unsigned summed = 0;
    if (i < end) {
      summed = pass.out.rows.degree(own.node) > kArcsInPiece ? own.lanes : pass.summed[own.node];
      pass.nodes[own.node].arriving = 0;
      pass.published[own.node] |= own.lanes;
    }
    const WarpBits values(own.lanes);
    for (unsigned item = lane_id(); item - lane_id() < values.total(); item += kWarpSize) {
      const auto [owner, lane] = values.locate(item);
      const NodeId v = from_lane(own.node, owner);
      const bool has_sum = has_lane(from_lane(summed, owner), lane);
      double term = 0;
      if (item < values.total()) {
        const double paths = pass.values_of(v)[lane];
        const double weight = has_sum ? pass.sums_of(v)[lane] : 0;
        term =
            node_term(product(paths, weight), v == pass.sources[lane], pass.tally.with_endpoints);
        pass.values_of(v)[lane] = weight + inverse(paths);
      }
      if (!pass.tally.of_edges) pass.tally.add_in_warp(item < values.total() ? v : kNoNode, term);
    }
  });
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
  constexpr unsigned kWorkOfBlock = 1 << 14;  // nodes and arcs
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
