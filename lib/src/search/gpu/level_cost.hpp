// Lists the moves of a search, and estimates which is the cheapest for the next level.

#pragma once

#include <cstdint>

#include "base/arithmetic.hpp"
#include "graph/degree_profile.hpp"
#include "search/gpu/tuning.hpp"

namespace bfs::cuda {

enum class Move : std::uint8_t {
  seed,       // list the sources, and reset the keys unless that is put off
  clear,      // reset the keys that the next push will claim
  reset,      // reset all keys that have not been claimed
  push,       // a top-down level: listed to listed
  sprint,     // many top-down levels with no barrier between them: listed to listed
  spread,     // a top-down level in the order of the ids: either to marked
  scatter,    // a wide top-down level, one window of nodes at a time: listed to ...
  gather,     // ... marked
  pull,       // a bottom-up level: either to marked
  pull_long,  // the long rows that it left over
  list,       // marked to listed
  rewind,     // rebuild list and bitmap from the keys up to `depth`, and clear the deeper ones
  done,
};

/// What stays the same during a search.
struct PlanLimits {
  /// `tuning` has window_nodes and blocks filled in.
  static PlanLimits of(const SearchTuning& tuning, NodeId nodes, const DegreeProfile& degrees) {
    const bool is_sparse = degrees.mean_degree <= tuning.sparse_degree;
    const float hub_edges = static_cast<float>(degrees.enterable_nodes) *
                            (degrees.mean_degree - degrees.typical_degree);
    PlanLimits limits{tuning, nodes, degrees};
    limits.windows = static_cast<float>(ceil_div(nodes, tuning.window_nodes));
    limits.marked_edge_ns = is_sparse ? tuning.sparse_spread_edge_ns : tuning.spread_edge_ns;
    limits.unlisting_ns = hub_edges * tuning.hidden_edge_ns;
    limits.resets_late = !is_sparse && nodes >= tuning.late_reset_nodes;
    limits.sprints_by_heads = degrees.mean_degree <= tuning.sprint_head_degree;
    // Among such short rows the frontier is ragged, and the blocks' shares soon differ.
    if (limits.sprints_by_heads) limits.tuning.sprint_levels /= 2;
    return limits;
  }

  /// For a graph with this share of its rows on the host.
  void add_host_rows(float share, bool second_heads) {
    host_share = share;
    has_second_heads = second_heads;
    host_edge_ns = share * (tuning.host_edge_ns + tuning.host_row_ns / degrees.mean_degree);
  }

  SearchTuning tuning;
  NodeId nodes;
  DegreeProfile degrees;
  Depth max_depth = kUnreached;
  float windows = 0;
  float marked_edge_ns = 0;       // in a spread
  float unlisting_ns = 0;         // marks hide the hubs, so the next move may be chosen badly
  bool resets_late = false;       // only with one source and no gates
  bool sprints_by_heads = false;  // only in an undirected graph
  bool has_second_heads = false;
  float host_share = 0;
  float host_edge_ns = 0;  // more for each edge that a top-down level reads
};

/// What the choice of a level's move depends on.
struct Frontier {
  float edges;
  NodeId reached;
  bool is_listed;
  bool must_stay_listed;
};

/// What a pull takes longer for the rows on the host. Only a node whose heads all miss reads its
/// row.
BFS_HOST_DEVICE inline float host_pull_ns(const PlanLimits& limits, float probes, float open) {
  if (limits.host_share == 0 || open == 0) return 0;
  const float row_probes = probes / open;
  const float goes_on = row_probes > 1 ? 1 - 1 / row_probes : 0;
  const float past_head = goes_on * goes_on * goes_on * goes_on * goes_on;
  const float rows = open * past_head * (limits.has_second_heads ? past_head : 1);
  return limits.host_share * rows *
         (limits.tuning.host_row_ns + row_probes * limits.tuning.host_probe_ns);
}

/// Move::push, Move::spread, Move::scatter or Move::pull.
BFS_HOST_DEVICE inline Move cheapest_level(const PlanLimits& limits, const Frontier& frontier) {
  const SearchTuning& cost = limits.tuning;
  const auto nodes = static_cast<float>(limits.nodes);
  const float edges = frontier.edges;
  const float listing = frontier.is_listed ? 0 : cost.phase_ns + nodes * cost.bitmap_node_ns;

  const float from_host = edges * limits.host_edge_ns;

  Move best = Move::push;
  float least = 1e30F;
  const auto weigh = [&](Move move, bool is_allowed, float ns) {
    if (!is_allowed || ns >= least) return;
    best = move;
    least = ns;
  };
  weigh(Move::push, cost.may_push,
        listing + from_host + cost.long_phase_ns + edges * cost.push_edge_ns);
  const float spread_edges = frontier.is_listed ? limits.unlisting_ns + edges * cost.spread_edge_ns
                                                : edges * limits.marked_edge_ns;
  weigh(Move::spread, cost.may_spread && !frontier.must_stay_listed,
        cost.phase_ns + nodes * cost.spread_node_ns + spread_edges + from_host);
  weigh(Move::scatter, cost.may_scatter,
        listing + limits.windows * (2 * cost.phase_ns + from_host) + nodes * cost.gather_node_ns +
            edges * (cost.scatter_edge_ns + limits.windows * cost.reread_edge_ns));

  const float open = limits.degrees.open_nodes(frontier.reached);
  const float idle_pull =
      cost.long_phase_ns + nodes * cost.bitmap_node_ns + open * cost.pull_node_ns;
  // The whole grid waits for this function, so it divides only if it must.
  if (idle_pull < least) {
    const float probes = limits.degrees.expected_probes(edges, open);
    weigh(Move::pull, cost.may_pull,
          idle_pull + probes * cost.pull_probe_ns + host_pull_ns(limits, probes, open));
  }
  return best;
}

}  // namespace bfs::cuda
