// Decides what the grid does between one barrier and the next. Every block runs its own copy on the
// same totals, so all agree with no further communication. docs/architecture.md draws the states.
//
// The frontier is either listed (a RowList) or marked (the nodes that the last level added to the
// bitmap of reached nodes). Between levels, every key up to `depth` is final, and once the
// keys have been reset no other is set.

#pragma once

#include "search/gpu/sprint_pace.hpp"

namespace bfs::cuda {

/// The grid's totals for one move.
struct MoveOutcome {
  ListSize listed;
  unsigned found;
  Depth exact_depth;  // a sprint gave up beyond this; kUnreached if none did
  /// Past the finished levels this is not final: faster blocks are already changing the keys.
  Depth target_depth;
};

/// It has no constructor, so that it can live in shared memory.
class Planner {
 public:
  // These come first: nvcc 12.0 misreads a ListSize that has padding before it.
  ListSize list;
  ListSize long_rows;
  unsigned list_start;  // the lists of all levels lie end to end
  Move move;
  Depth depth;
  unsigned bitmap;  // which one is current
  NodeId window_start;
  SprintPace pace;
  bool keys_are_reset;  // until then, those of unreached nodes are left from the last search

  BFS_HOST_DEVICE void start() { *this = {}; }

  /// Takes in the outcome of `move`, and sets the next.
  BFS_HOST_DEVICE void advance(const PlanLimits& limits, const MoveOutcome& outcome) {
    move = after_move(limits, outcome);
    if (move != kBetweenLevels) return;
    move = with_keys_ready(limits, start_level(limits, outcome.target_depth));
  }

 private:
  /// No move of its own: the frontier is whole, and start_level() decides.
  static constexpr Move kBetweenLevels = Move::done;

  /// Clearing keys edge by edge is worth it for so many levels, of an edge for so many nodes.
  static constexpr Depth kMostClearedLevels = 4;
  static constexpr NodeId kNodesPerClearedEdge = 24;

  BFS_HOST_DEVICE Move after_move(const PlanLimits& limits, const MoveOutcome& outcome) {
    switch (move) {
      case Move::clear:
        return Move::push;
      case Move::reset:
        keys_are_reset = true;
        return kBetweenLevels;
      case Move::seed:
        keys_are_reset = !limits.resets_late;
        pace.start(limits.nodes);
        [[fallthrough]];
      case Move::rewind:
        reached_ = outcome.found;
        bitmap_is_current_ = true;
        return take_list(outcome.listed);
      case Move::push:
        end_level(outcome.found);
        [[fallthrough]];
      case Move::list:
        return take_list(outcome.listed);
      case Move::sprint:
        return after_sprint(limits, outcome);
      case Move::scatter:
        return Move::gather;
      case Move::gather:
        marked_ += outcome.found;
        window_start += limits.tuning.window_nodes;
        return window_start < limits.nodes ? Move::scatter : take_marks();
      default:  // a spread, a pull, or its long rows
        marked_ += outcome.found;
        long_rows = outcome.listed;
        if (long_rows.rows == 0) return take_marks();
        return move == Move::spread ? after_hubs(limits) : Move::pull_long;
    }
  }

  /// A spread has met hubs that the marks hid, and has listed them. They are what is left of the
  /// frontier. With their edges known, a pull may do the level anew.
  BFS_HOST_DEVICE Move after_hubs(const PlanLimits& limits) {
    const Frontier hubs{static_cast<float>(long_rows.edges), reached_, true, false};
    take_list(long_rows);
    if (cheapest_level(limits, hubs) != Move::pull) return Move::spread;
    marked_ = 0;
    return Move::pull;
  }

  BFS_HOST_DEVICE Move after_sprint(const PlanLimits& limits, const MoveOutcome& outcome) {
    bitmap_is_current_ = false;
    depth += pace.levels();
    if (outcome.exact_depth != kUnreached || outcome.target_depth < depth) {
      depth = lesser(outcome.exact_depth, outcome.target_depth);
      pace.after_failure();
      return rewind();
    }
    pace.after_success(limits.tuning, list.rows, outcome.listed.rows);
    return take_list(outcome.listed);
  }

  BFS_HOST_DEVICE void end_level(unsigned found) {
    ++depth;
    reached_ += found;
    pace.after_level(found);
  }

  BFS_HOST_DEVICE Move take_list(ListSize size) {
    list_start += list.rows;
    list = size;
    is_listed_ = true;
    return kBetweenLevels;
  }

  BFS_HOST_DEVICE Move take_marks() {
    list_start += list.rows;
    list = {};
    is_listed_ = false;
    keys_are_reset = true;
    bitmap = 1 - bitmap;
    end_level(marked_);
    return kBetweenLevels;
  }

  /// The rebuilt list takes the place of the current one.
  BFS_HOST_DEVICE Move rewind() {
    list = {};
    return Move::rewind;
  }

  BFS_HOST_DEVICE Move start_level(const PlanLimits& limits, Depth target_depth) {
    const unsigned nodes = is_listed_ ? list.rows : marked_;
    if (nodes == 0 || depth >= limits.max_depth || target_depth <= depth) return Move::done;

    // A marked frontier's edges are not known until it is listed.
    const float edges =
        is_listed_ ? static_cast<float>(list.edges)
                   : static_cast<float>(marked_) * limits.degrees.guess_degree(reached_ - marked_);
    const Move level = cheapest_level(limits, {edges, reached_, is_listed_, may_clear(limits)});
    const bool wants_sprint =
        (level == Move::push || level == Move::spread) && pace.is_due(limits.tuning, nodes);
    const bool needs_list = wants_sprint || level == Move::push || level == Move::scatter;
    if (needs_list && !is_listed_) return Move::list;
    if (wants_sprint && pace.plan(limits.tuning, list, limits.max_depth - depth))
      return Move::sprint;
    if (level == Move::push) return level;
    if (!bitmap_is_current_) return rewind();
    marked_ = window_start = 0;
    return level;
  }

  /// A pull or a gather writes every unreached key, so a search that comes to one needs no reset.
  [[nodiscard]] BFS_HOST_DEVICE Move with_keys_ready(const PlanLimits& limits, Move next) const {
    if (keys_are_reset || next == Move::pull || next == Move::scatter) return next;
    if (next != Move::push) return Move::reset;
    if (depth == 0) return next;  // the seed has cleared for it
    return may_clear(limits) ? Move::clear : Move::reset;
  }

  [[nodiscard]] BFS_HOST_DEVICE bool may_clear(const PlanLimits& limits) const {
    return !keys_are_reset && depth < kMostClearedLevels &&
           list.edges * kNodesPerClearedEdge <= limits.nodes;
  }

  bool is_listed_;
  bool bitmap_is_current_;  // sprints do not keep it up
  unsigned marked_;         // the size of a marked frontier
  unsigned reached_;        // too low after a sprint, until the next rewind
};

}  // namespace bfs::cuda
