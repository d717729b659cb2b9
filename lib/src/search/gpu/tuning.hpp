#pragma once

#include "bfs/search.hpp"

namespace bfs::cuda {

/// What steers the GPU search. None of it changes a result; tests vary it to reach every move and
/// every change of move with small graphs.
struct SearchTuning {
  bool may_push = true;
  bool may_sprint = true;
  bool may_spread = true;
  bool may_scatter = true;
  bool may_pull = true;

  // Nanoseconds on an H100. Only their ratios matter.
  float phase_ns = 3000;         // a grid barrier and the loads that follow it
  float push_edge_ns = 0.09F;    // an atomic in memory, and listing the find
  float spread_edge_ns = 0.04F;  // a test, and two atomics if the target is new
  float spread_node_ns = 0.0002F;
  float spread_ns = 5000;          // finding the frontier in the bitmaps, and later listing it
  float scatter_edge_ns = 0.016F;  // an atomic in the cache
  float reread_edge_ns = 0.003F;   // passing an edge by, once for each window
  float gather_node_ns = 0.005F;
  float pull_node_ns = 0.004F;
  float pull_probe_ns = 0.011F;
  float bitmap_node_ns = 0.0005F;

  NodeId window_nodes = 0;        // 0: what the L2 cache holds
  unsigned blocks = 0;            // 0: one on each multiprocessor
  float spread_mean_degree = 10;  // at most: beyond it, too many edges claim the same node
  unsigned spread_row_limit = 512;
  unsigned pull_row_limit = 2048;  // a warp leaves the rest of a longer row to the whole grid

  unsigned calm_levels = 4;  // of slow growth, before the first sprint
  unsigned sprint_levels = 128;
  unsigned sprint_block_edges = 400'000;  // about what a block handles between two barriers
  unsigned sprint_row_limit = 256;

  static SearchTuning for_direction(Direction direction) {
    SearchTuning tuning;
    tuning.may_push = tuning.may_sprint = tuning.may_spread = tuning.may_scatter =
        direction != Direction::bottom_up;
    tuning.may_pull = direction != Direction::top_down;
    return tuning;
  }
};

}  // namespace bfs::cuda
