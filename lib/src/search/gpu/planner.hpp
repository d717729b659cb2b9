// Decides what the grid does between one barrier and the next. Every block runs its own copy on the
// same totals, so all agree with no further communication. docs/architecture.md draws the states.
//
// The frontier is either listed (a RowList) or marked (the nodes that the last level added to the
// bitmap of reached nodes). Between levels, every key up to `depth` is final and no other is set.

#pragma once

#include "gpu/list_size.hpp"
#include "search/gpu/level_cost.hpp"

namespace bfs::cuda {

inline constexpr unsigned kSprintCapacity = 4096;  // of a block's queue

/// A block's share at the start of a sprint. The rest of its queue is room to grow.
inline constexpr unsigned kSprintShare = kSprintCapacity / 4;

/// Of the reached nodes: up to the level before, this one and the next.
inline constexpr unsigned kBitmaps = 3;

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
  unsigned sprint_levels;

  BFS_HOST_DEVICE void start() {
    *this = {};
    is_listed_ = true;
  }

  /// Takes in the outcome of `move`, and sets the next.
  BFS_HOST_DEVICE void advance(const PlanLimits& limits, const MoveOutcome& outcome) {
    move = after_move(limits, outcome);
    if (move == kBetweenLevels) move = start_level(limits, outcome.target_depth);
  }

 private:
  /// No move of its own: the frontier is whole, and start_level() decides.
  static constexpr Move kBetweenLevels = Move::done;

  // A level is calm if the next has at most kCalmGrowth times its edges, and kCalmEdges more.
  static constexpr unsigned kCalmGrowth = 2;
  static constexpr unsigned kCalmEdges = 32;

  // A sprint is twice as long as the last. But work is shared out only between sprints, so they
  // shrink if the frontier has doubled and gained more than kCalmBlockRows for each block.
  static constexpr unsigned kFirstSprintLevels = 2;
  static constexpr unsigned kCalmBlockRows = 16;
  static constexpr unsigned kSprintShrink = 4;
  static constexpr unsigned kLongestMeanRow = 32;

  /// A rewind over so many nodes costs as much as a plain level.
  static constexpr NodeId kRewindNodesPerLevel = 1U << 20;

  /// After so many marked levels in a row, listing repays itself, since the rest can be sprinted.
  static constexpr unsigned kLongTailLevels = 8;

  BFS_HOST_DEVICE Move after_move(const PlanLimits& limits, const MoveOutcome& outcome) {
    switch (move) {
      case Move::reset:
        return Move::seed;
      case Move::seed:
      case Move::rewind:
        reached_ = outcome.found;
        bitmap_is_current_ = true;
        return take_list(outcome.listed);
      case Move::push:
        return after_push(outcome);
      case Move::sprint:
        return after_sprint(limits, outcome);
      case Move::spread:
      case Move::spread_long:
        marked_ += outcome.found;
        long_rows = outcome.listed;
        return long_rows.rows > 0 ? Move::spread_long : take_marks();
      case Move::scatter:
        return Move::gather;
      case Move::gather:
        marked_ += outcome.found;
        window_start += limits.tuning.window_nodes;
        return window_start < limits.nodes ? Move::scatter : take_marks();
      case Move::pull:
      case Move::pull_long:
        marked_ += outcome.found;
        long_rows = outcome.listed;
        return long_rows.rows > 0 ? Move::pull_long : take_marks();
      default:  // Move::list
        return take_list(outcome.listed);
    }
  }

  BFS_HOST_DEVICE Move after_push(const MoveOutcome& outcome) {
    ++depth;
    reached_ += outcome.found;
    marked_levels_ = 0;
    const bool is_calm = outcome.listed.edges <= kCalmGrowth * list.edges + kCalmEdges;
    calm_levels_ = is_calm ? calm_levels_ + 1 : 0;
    return take_list(outcome.listed);
  }

  BFS_HOST_DEVICE Move after_sprint(const PlanLimits& limits, const MoveOutcome& outcome) {
    bitmap_is_current_ = false;
    depth += sprint_levels;
    const bool gave_up = outcome.exact_depth != kUnreached;
    if (gave_up || outcome.target_depth < depth) {
      depth = lesser(outcome.exact_depth, outcome.target_depth);
      // Plain levels follow until they have cost as much as the rewind, which bounds the waste.
      calm_levels_ = sprint_levels = 0;
      extra_calm_levels_ = 1 + limits.nodes / kRewindNodesPerLevel;
      return rewind();
    }
    if (outcome.listed.rows > kCalmGrowth * list.rows + kCalmBlockRows * limits.tuning.blocks) {
      sprint_levels /= kSprintShrink;
    }
    return take_list(outcome.listed);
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
    ++depth;
    reached_ += marked_;
    bitmap = (bitmap + 1) % kBitmaps;
    ++marked_levels_;
    calm_levels_ = 0;
    return kBetweenLevels;
  }

  /// The rebuilt list takes the place of the current one.
  BFS_HOST_DEVICE Move rewind() {
    list = {};
    return Move::rewind;
  }

  BFS_HOST_DEVICE Move start_level(const PlanLimits& limits, Depth target_depth) {
    const bool is_empty = is_listed_ ? list.rows == 0 : marked_ == 0;
    if (is_empty || depth >= limits.max_depth || target_depth <= depth) return Move::done;

    // A marked frontier's edges are not known until it is listed.
    const float edges = is_listed_ ? static_cast<float>(list.edges)
                                   : static_cast<float>(marked_) * limits.degrees.mean_degree;
    const bool pays_for_listing = !is_listed_ && marked_levels_ < kLongTailLevels;
    const Move level = cheapest_level(limits, edges, reached_, pays_for_listing);
    const bool needs_list = level == Move::push || level == Move::scatter;
    if (needs_list && !is_listed_) return Move::list;
    if (is_listed_ && (level == Move::push || level == Move::spread) && plan_sprint(limits)) {
      return Move::sprint;
    }
    if (level == Move::push) return level;
    if (!bitmap_is_current_) return rewind();
    marked_ = window_start = 0;
    return level;
  }

  /// Sets sprint_levels, and says whether a sprint is worth making.
  BFS_HOST_DEVICE bool plan_sprint(const PlanLimits& limits) {
    const SearchTuning& tuning = limits.tuning;
    if (!tuning.may_sprint || calm_levels_ < tuning.calm_levels + extra_calm_levels_ ||
        list.rows > tuning.blocks * kSprintShare ||
        list.edges > EdgeCount{list.rows} * kLongestMeanRow) {
      return false;
    }
    const unsigned block_edges = static_cast<unsigned>(list.edges) / tuning.blocks + 1;
    sprint_levels = lesser(2 * sprint_levels + kFirstSprintLevels, tuning.sprint_levels);
    sprint_levels = lesser(sprint_levels, tuning.sprint_block_edges / block_edges);
    sprint_levels = lesser(sprint_levels, limits.max_depth - depth);
    return sprint_levels > 1;
  }

  bool is_listed_;
  bool bitmap_is_current_;  // sprints do not keep it up
  unsigned marked_;         // the size of a marked frontier
  unsigned reached_;        // too low after a sprint, until the next rewind
  unsigned marked_levels_;  // in a row
  unsigned calm_levels_;    // in a row
  unsigned extra_calm_levels_;
};

}  // namespace bfs::cuda
