// Decides what the grid does between one barrier and the next. Every block runs its own copy on the
// same totals, so all agree with no further communication.
//
// The frontier is either listed (a RowList) or marked (the nodes that the last level added to the
// bitmap of reached nodes). Between levels, every key up to `depth` is final and no other is set.

#pragma once

#include <cstdint>

#include "bfs/search.hpp"
#include "core/arithmetic.hpp"
#include "core/degree_profile.hpp"
#include "cuda/pieces/list_size.hpp"
#include "cuda/search/tuning.hpp"

namespace bfs::cuda {

enum class Move : std::uint8_t {
  reset,      // clear the keys
  seed,       // list the sources
  push,       // a top-down level: listed to listed
  sprint,     // many top-down levels with no barrier between them: listed to listed
  scatter,    // a wide top-down level, one window of nodes at a time: listed to ...
  gather,     // ... marked
  pull,       // a bottom-up level: either to marked
  pull_long,  // the long rows that it left over
  list,       // marked to listed
  rewind,     // rebuild list and bitmap from the keys up to `depth`, and clear the deeper ones
  done,
};

inline constexpr unsigned kSprintCapacity = 4096;  // of a block's queue

/// What stays the same during a search.
struct PlanLimits {
  SearchTuning tuning;  // with window_nodes and blocks filled in
  NodeId nodes;
  DegreeProfile degrees;
  Depth max_depth;
};

/// The grid's totals for one move.
struct MoveOutcome {
  ListSize listed;
  unsigned found;
  Depth exact_depth;  // a sprint gave up beyond this; kUnreached if none did
  /// Past the finished levels this is not final: faster blocks are already changing the keys.
  Depth target_depth;
};

/// It has no constructor, so that it can live in shared memory.
struct Planner {
  Move move;
  Depth depth;
  unsigned list_start;  // the lists of all levels lie end to end
  ListSize list;
  ListSize long_rows;
  unsigned bitmap;  // which of the two is current
  NodeId window_start;
  unsigned sprint_levels;

  BFS_HOST_DEVICE void start() {
    *this = {};
    listed_ = bitmap_is_current_ = true;
  }

  BFS_HOST_DEVICE void advance(const PlanLimits& limits, const MoveOutcome& outcome) {
    if (!continue_level(limits, outcome)) move = choose(limits, outcome.target_depth);
  }

 private:
  /// Takes in a move's outcome. True if that already settles the next move.
  BFS_HOST_DEVICE bool continue_level(const PlanLimits& limits, const MoveOutcome& outcome) {
    switch (move) {
      case Move::reset:
        return then(Move::seed);
      case Move::scatter:
        return then(Move::gather);
      case Move::sprint:
        return end_sprint(limits, outcome);
      case Move::gather:
        marked_ += outcome.found;
        window_start += limits.tuning.window_nodes;
        return window_start < limits.nodes ? then(Move::scatter) : end_marked_level();
      case Move::pull:
      case Move::pull_long:
        marked_ += outcome.found;
        long_rows = outcome.listed;
        return long_rows.rows > 0 ? then(Move::pull_long) : end_marked_level();
      case Move::push:
        ++depth;
        marked_levels_ = 0;
        calm_levels_ = outcome.listed.edges <= 2 * list.edges + 32 ? calm_levels_ + 1 : 0;
        reached_ += outcome.found;
        break;
      case Move::seed:
      case Move::rewind:
        reached_ = outcome.found;
        bitmap_is_current_ = true;
        break;
      default:
        break;
    }
    take_list(outcome.listed);
    return false;
  }

  BFS_HOST_DEVICE bool then(Move next) {
    move = next;
    return true;
  }

  BFS_HOST_DEVICE void take_list(ListSize size) {
    list_start += list.rows;
    list = size;
    listed_ = true;
  }

  BFS_HOST_DEVICE bool end_marked_level() {
    take_list({});
    listed_ = false;
    ++depth;
    reached_ += marked_;
    bitmap ^= 1;
    ++marked_levels_;
    calm_levels_ = 0;
    return false;
  }

  BFS_HOST_DEVICE bool end_sprint(const PlanLimits& limits, const MoveOutcome& outcome) {
    bitmap_is_current_ = false;
    depth += sprint_levels;
    const Depth kept = lesser(outcome.exact_depth, outcome.target_depth);
    if (outcome.exact_depth != kUnreached || kept < depth) {
      depth = kept;
      // Plain levels follow until they have cost as much as the rewind, which bounds the waste.
      calm_levels_ = 0;
      extra_calm_levels_ = 1 + limits.nodes / (1U << 20);
      sprint_levels = 0;
      list = {};
      return then(Move::rewind);
    }
    // Work is shared out only between sprints, so a fast-growing frontier needs short ones.
    const bool grew_fast = outcome.listed.rows > 2 * list.rows + 16 * limits.tuning.blocks;
    if (grew_fast) sprint_levels /= 4;
    take_list(outcome.listed);
    return false;
  }

  BFS_HOST_DEVICE Move choose(const PlanLimits& limits, Depth target_depth) {
    const bool is_empty = listed_ ? list.rows == 0 : marked_ == 0;
    if (is_empty || depth >= limits.max_depth || target_depth <= depth) return Move::done;

    const Move level = cheapest_level(limits);
    if (level != Move::pull && !listed_) return Move::list;
    if (level == Move::push) return plan_sprint(limits) ? Move::sprint : Move::push;
    if (!bitmap_is_current_) {
      list = {};
      return Move::rewind;
    }
    marked_ = window_start = 0;
    return level;
  }

  [[nodiscard]] BFS_HOST_DEVICE Move cheapest_level(const PlanLimits& limits) const {
    constexpr float kNever = 1e30F;
    constexpr unsigned kLongTailLevels = 8;
    const SearchTuning& cost = limits.tuning;
    const auto nodes = static_cast<float>(limits.nodes);
    const float open = limits.degrees.open_nodes(reached_);
    const auto windows = static_cast<float>(ceil_div(limits.nodes, cost.window_nodes));
    // A marked frontier's edges are not known until it is listed.
    const float edges = listed_ ? static_cast<float>(list.edges)
                                : static_cast<float>(marked_) * limits.degrees.mean_degree;
    // A short tail is not worth listing. A long one repays it, since it can then be sprinted.
    const bool is_long_tail = marked_levels_ >= kLongTailLevels;
    const float listing = listed_ || is_long_tail ? 0 : cost.phase_ns + nodes * cost.bitmap_node_ns;

    const float push = listing + cost.phase_ns + edges * cost.push_edge_ns;
    const float scatter = listing + 2 * windows * cost.phase_ns + nodes * cost.gather_node_ns +
                          edges * (cost.scatter_edge_ns + windows * cost.reread_edge_ns);
    const float pull = cost.phase_ns + nodes * cost.bitmap_node_ns + open * cost.pull_node_ns +
                       limits.degrees.expected_probes(edges, open) * cost.pull_probe_ns;

    const float push_cost = cost.may_push ? push : kNever;
    const float scatter_cost = cost.may_scatter ? scatter : kNever;
    if (cost.may_pull && pull < lesser(push_cost, scatter_cost)) return Move::pull;
    return scatter_cost < push_cost ? Move::scatter : Move::push;
  }

  BFS_HOST_DEVICE bool plan_sprint(const PlanLimits& limits) {
    constexpr unsigned kLongestMeanRow = 32;
    const SearchTuning& tuning = limits.tuning;
    if (!tuning.may_sprint || calm_levels_ < tuning.calm_levels + extra_calm_levels_ ||
        list.rows > tuning.blocks * (kSprintCapacity / 4) ||
        list.edges > EdgeCount{list.rows} * kLongestMeanRow) {
      return false;
    }
    const unsigned block_edges = static_cast<unsigned>(list.edges) / tuning.blocks + 1;
    sprint_levels =
        lesser(lesser(2 * sprint_levels + 2, tuning.sprint_levels),
               lesser(tuning.sprint_block_edges / block_edges, limits.max_depth - depth));
    return sprint_levels > 1;
  }

  template <class T>
  BFS_HOST_DEVICE static T lesser(T a, T b) {
    return a < b ? a : b;
  }

  bool listed_;
  bool bitmap_is_current_;  // sprints do not keep it up
  unsigned marked_;         // the size of a marked frontier
  unsigned reached_;        // too low after a sprint, until the next rewind
  unsigned marked_levels_;  // in a row
  unsigned calm_levels_;
  unsigned extra_calm_levels_;
};

}  // namespace bfs::cuda
