// What the kernels of brandes_lanes.cu see: the graph, and the state of each pass.

#pragma once

#include "batch/gpu/brandes.cuh"

namespace bfs::cuda {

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

__device__ inline bool has_lane(unsigned lanes, unsigned lane) { return (lanes >> lane & 1) != 0; }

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

  [[nodiscard]] __device__ double* values_of(NodeId v) const {
    return values + std::size_t{v} * kWarpSize;
  }
  [[nodiscard]] __device__ double* sums_of(std::size_t at) const { return sums + at * kWarpSize; }

  /// The whole warp calls this, each lane with an arrival or with none. For each row of several
  /// pieces, it calls take(v, sum) in the lanes that have arrived.
  template <class Take>
  __device__ void sum_long_rows(const RowsView& rows, Arrival own, const Take& take) const {
    const unsigned lane = lane_id();
    const bool is_long = own.lanes != 0 && rows.degree(own.node) > kArcsInPiece;
    for (unsigned todo = __ballot_sync(kAllLanes, is_long); todo != 0; todo &= todo - 1) {
      const NodeId v = from_lane(own.node, lowest_bit(todo));
      if (!has_lane(from_lane(own.lanes, lowest_bit(todo)), lane)) continue;
      const EdgeCount begin = rows.begin(v);
      const EdgeCount end = rows.end(v);
      double sum = 0;
#pragma unroll 8
      for (EdgeCount piece = begin; piece < end; piece += kArcsInPiece) {
        const std::size_t at = slot(v, begin, piece);
        const double term = sums_of(at)[lane];
        sum += has_lane(summed[at], lane) ? term : 0;
      }
      take(v, sum);
    }
    __syncwarp();
  }

  /// Calls work(i) in whole warps, for the arrivals from this level's start to `end` and a little
  /// past it. Neighboring arrivals tend to be neighboring nodes, whose loads coalesce. But hubs
  /// arrive together too, so a warp takes only short runs of them.
  template <class Work>
  __device__ void for_each_arrival(unsigned long long end, const Work& work) const {
    constexpr unsigned kRun = 8;
    const unsigned own = lane_id() / kRun * kRun * warps_in_grid() + lane_id() % kRun;
    for (auto i = level_starts[level] + std::size_t{warp_in_grid()} * kRun; i < end;
         i += threads_in_grid())
      work(i + own);
  }
};

}  // namespace bfs::cuda
