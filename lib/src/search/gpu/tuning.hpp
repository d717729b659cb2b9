#pragma once

#include <cstdint>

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
  bool may_slice = true;
  bool prefers_slices = false;  // whatever the clock says

  // Nanoseconds on an H100. Only their ratios matter.
  float phase_ns = 3000;                // a grid barrier and the loads that follow it
  float long_phase_ns = 4500;           // with the longer chain of loads of a push or a pull
  float push_edge_ns = 0.09F;           // an atomic in memory, and listing the find
  float spread_edge_ns = 0.04F;         // a test, and two atomics if the target is new
  float sparse_spread_edge_ns = 0.01F;  // from marks, in a graph whose rows lie close together
  float spread_node_ns = 0.0002F;
  float hidden_edge_ns = 0.001F;   // for each edge of a hub, the risk in not knowing the frontier's
  float scatter_edge_ns = 0.016F;  // an atomic in the cache
  float reread_edge_ns = 0.003F;   // passing an edge by, once for each window
  float gather_node_ns = 0.005F;
  float pull_node_ns = 0.004F;
  float pull_probe_ns = 0.011F;
  float bitmap_node_ns = 0.0005F;
  float host_row_ns = 8;  // a trip over the bus, of many that are under way
  float host_edge_ns = 0.15F;
  float host_probe_ns = 1;

  NodeId window_nodes = 0;                // 0: what the L2 cache holds
  unsigned blocks = 0;                    // 0: one on each multiprocessor
  float sparse_degree = 10;               // the mean, at most
  NodeId late_reset_nodes = 1 << 21;      // with fewer, resetting all keys costs less than a phase
  std::uint16_t spread_row_limit = 2048;  // a block leaves a longer row to the whole grid
  unsigned pull_idle_warps = 24;          // once so many warps of its block wait, a warp takes ...
  unsigned pull_late_steps = 8;  // ... so many more steps, and leaves its rows to the whole grid

  unsigned calm_levels = 3;  // of slow growth, before the first sprint
  unsigned sprint_levels = 128;
  unsigned sprint_block_edges = 400'000;  // about what a block handles between two barriers
  unsigned sprint_lane_edges = 16;        // of a row, at most
  float sprint_clocks_per_ns = 2;         // a sprint gives up once pushes would have been faster
  float sprint_head_degree = 4;           // the mean, at most, for taking rows from the heads

  static SearchTuning for_direction(Direction direction) {
    SearchTuning tuning;
    tuning.may_push = tuning.may_sprint = tuning.may_spread = tuning.may_scatter =
        direction != Direction::bottom_up;
    tuning.may_pull = direction != Direction::top_down;
    tuning.may_slice = direction == Direction::automatic;
    return tuning;
  }
};

}  // namespace bfs::cuda
