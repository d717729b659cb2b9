// Which kind of level is expected to be the cheapest.

#pragma once

#include <cstdint>

#include "base/arithmetic.hpp"
#include "graph/degree_profile.hpp"
#include "search/gpu/tuning.hpp"

namespace bfs::cuda {

enum class Move : std::uint8_t {
  reset,        // clear the keys
  seed,         // list the sources
  push,         // a top-down level: listed to listed
  sprint,       // many top-down levels with no barrier between them: listed to listed
  spread,       // a top-down level in the order of the ids: either to marked
  spread_long,  // the long rows that it left over
  scatter,      // a wide top-down level, one window of nodes at a time: listed to ...
  gather,       // ... marked
  pull,         // a bottom-up level: either to marked
  pull_long,    // the long rows that it left over
  list,         // marked to listed
  rewind,       // rebuild list and bitmap from the keys up to `depth`, and clear the deeper ones
  done,
};

/// What stays the same during a search.
struct PlanLimits {
  SearchTuning tuning;  // with window_nodes and blocks filled in
  NodeId nodes;
  DegreeProfile degrees;
  Depth max_depth;
};

/// Move::push, Move::spread, Move::scatter or Move::pull, for a frontier with so many edges.
BFS_HOST_DEVICE inline Move cheapest_level(const PlanLimits& limits, float edges, NodeId reached,
                                           bool pays_for_listing) {
  constexpr float kNever = 1e30F;
  const SearchTuning& cost = limits.tuning;
  const auto nodes = static_cast<float>(limits.nodes);
  const float open = limits.degrees.open_nodes(reached);
  const auto windows = static_cast<float>(ceil_div(limits.nodes, cost.window_nodes));
  const float listing = pays_for_listing ? cost.phase_ns + nodes * cost.bitmap_node_ns : 0;

  const float push = listing + cost.phase_ns + edges * cost.push_edge_ns;
  const float scatter = listing + 2 * windows * cost.phase_ns + nodes * cost.gather_node_ns +
                        edges * (cost.scatter_edge_ns + windows * cost.reread_edge_ns);
  const float pull = cost.phase_ns + nodes * cost.bitmap_node_ns + open * cost.pull_node_ns +
                     limits.degrees.expected_probes(edges, open) * cost.pull_probe_ns;

  const float spread =
      cost.phase_ns + cost.spread_ns + nodes * cost.spread_node_ns + edges * cost.spread_edge_ns;

  Move best = Move::push;
  float least = cost.may_push ? push : kNever;
  const auto weigh = [&](Move move, bool is_allowed, float ns) {
    if (!is_allowed || ns >= least) return;
    best = move;
    least = ns;
  };
  weigh(Move::spread, cost.may_spread && limits.degrees.mean_degree <= cost.spread_mean_degree,
        spread);
  weigh(Move::scatter, cost.may_scatter, scatter);
  weigh(Move::pull, cost.may_pull, pull);
  return best;
}

}  // namespace bfs::cuda
