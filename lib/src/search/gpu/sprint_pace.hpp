// Decides when a search sprints (see sprint.cuh), and for how many levels.

#pragma once

#include "gpu/list_size.hpp"
#include "search/gpu/level_cost.hpp"

namespace bfs::cuda {

/// Of a block's queue. Two of them keep shared memory under 32 KB, and leave the rest to the cache.
inline constexpr unsigned kSprintCapacity = 3584;

/// A block's share at the start of a sprint. The rest of its queue is room to grow.
inline constexpr unsigned kSprintShare = kSprintCapacity / 4;

/// A sprint follows a run of calm levels: each about as wide as the one before.
class SprintPace {
 public:
  /// Even a sprint that succeeds may need a rewind after it, which costs more in a large graph.
  BFS_HOST_DEVICE void start(NodeId nodes) { extra_calm_levels_ = nodes / kRewindNodesPerLevel; }

  BFS_HOST_DEVICE void after_level(unsigned nodes) {
    const unsigned fewer = lesser(nodes, last_nodes_);
    const bool is_calm = nodes + last_nodes_ - 2 * fewer <= fewer / 2 + kCalmNodes;
    calm_levels_ = is_calm ? calm_levels_ + 1 : 0;
    last_nodes_ = nodes;
  }

  [[nodiscard]] BFS_HOST_DEVICE bool is_due(const SearchTuning& tuning, unsigned nodes) const {
    return tuning.may_sprint && calm_levels_ >= tuning.calm_levels + extra_calm_levels_ &&
           nodes <= tuning.blocks * kSprintShare;
  }

  /// Sets levels(), and says whether the sprint is worth making.
  BFS_HOST_DEVICE bool plan(const SearchTuning& tuning, ListSize list, Depth levels_left) {
    if (list.edges > EdgeCount{list.rows} * kLongestMeanRow) {
      calm_levels_ = 0;
      return false;
    }
    const unsigned block_edges = static_cast<unsigned>(list.edges) / tuning.blocks + 1;
    levels_ = lesser(lesser(2 * levels_ + kFirstLevels, tuning.sprint_levels),
                     lesser(tuning.sprint_block_edges / block_edges, levels_left));
    return levels_ > 1;
  }

  [[nodiscard]] BFS_HOST_DEVICE unsigned levels() const { return levels_; }

  /// Work is shared out only between sprints, so they shorten while the frontier widens fast.
  BFS_HOST_DEVICE void after_success(const SearchTuning& tuning, unsigned rows_before,
                                     unsigned rows) {
    extra_calm_levels_ -= lesser(extra_calm_levels_, levels_);
    if (rows > 2 * rows_before + kCalmBlockRows * tuning.blocks) levels_ /= kShrink;
    if (rows < rows_before) levels_ *= 2;
    last_nodes_ = rows;
  }

  /// Each failure makes the next wait several times as long, which bounds the waste.
  BFS_HOST_DEVICE void after_failure() {
    calm_levels_ = levels_ = 0;
    extra_calm_levels_ = kBackOff * (extra_calm_levels_ + kFailureLevels);
  }

 private:
  static constexpr NodeId kRewindNodesPerLevel = 1U << 22;
  static constexpr unsigned kCalmNodes = 6;  // a difference that is only chance
  static constexpr unsigned kCalmBlockRows = 2;
  static constexpr unsigned kLongestMeanRow = 32;
  static constexpr unsigned kFirstLevels = 2;
  static constexpr unsigned kShrink = 4;
  static constexpr unsigned kFailureLevels = 8;  // plain ones that cost as much
  static constexpr unsigned kBackOff = 4;

  unsigned levels_;
  unsigned last_nodes_;
  unsigned calm_levels_;  // in a row
  unsigned extra_calm_levels_;
};

}  // namespace bfs::cuda
