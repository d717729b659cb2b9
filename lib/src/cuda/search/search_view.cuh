// What the search kernel sees: pointers into a DeviceGraph and into one search's state.

#pragma once

#include "core/key.hpp"
#include "cuda/pieces/row_list.cuh"
#include "cuda/search/planner.hpp"

namespace bfs::cuda {

inline constexpr unsigned kSearchBlockSize = 1024;

/// Sweeps read this many bitmap words, and their nodes, at a time. Arrays are padded to suit.
inline constexpr unsigned kSweepWords = 8;
inline constexpr unsigned kSweepNodes = kSweepWords * kWarpSize;

/// How far ahead of a warp its heads are fetched into the cache. That array is padded to suit.
inline constexpr unsigned kHeadsAhead = 80;

struct RowsView {
  const EdgeCount* offsets;
  const NodeId* neighbors;

  [[nodiscard]] __device__ EdgeCount begin(NodeId v) const { return __ldg(offsets + v); }
  [[nodiscard]] __device__ EdgeCount end(NodeId v) const { return __ldg(offsets + v + 1); }
  [[nodiscard]] __device__ EdgeCount degree(NodeId v) const { return end(v) - begin(v); }
};

struct GraphView {
  RowsView out;
  RowsView in;
  const unsigned* enterable;   // a bitmap of the nodes that have an in-edge
  const unsigned* first_head;  // for each of its words, how many bits are set before it
  const ulonglong2* heads;     // of those nodes only
  const unsigned* long_heads;  // a bitmap of the nodes whose head is long
  const uint4* last_group;     // a padded copy of the in-neighbors from last_group_start on
  EdgeCount last_group_start;
  unsigned words;  // in every bitmap
};

/// What the blocks add up during one move.
struct Tally {
  PackedSize listed;
  unsigned found;
  Depth exact_depth;
};

struct PhaseRecord {
  long long end_clock;
  Depth depth;
  Move move;
};

inline constexpr unsigned kPhaseRecords = 64;

struct SearchView {
  GraphView graph;
  PlanLimits limits;
  Key* keys;
  RowList lists;
  unsigned* bitmaps;        // two of the reached nodes, end to end
  NodeId* claims;           // a window's lowest parents; all kNoNode between levels
  const unsigned* blocked;  // a bitmap, or null
  Tally* tallies;           // three, used in turn
  PhaseRecord* records;
  const NodeId* sources;
  NodeId only_source;  // a single source comes with the launch, which saves a copy
  unsigned source_count;
  NodeId target;

  [[nodiscard]] __device__ NodeId source(std::uint64_t i) const {
    return source_count == 1 ? only_source : sources[i];
  }
  [[nodiscard]] __device__ unsigned* bitmap(unsigned which) const {
    return bitmaps + which * graph.words;
  }
  [[nodiscard]] __device__ unsigned blocked_word(unsigned word) const {
    return blocked == nullptr ? 0 : blocked[word];
  }
};

__device__ inline bool has_bit(const unsigned* bitmap, NodeId v) {
  return (bitmap[v / kWarpSize] >> v % kWarpSize & 1) != 0;
}

__device__ inline void set_bit(unsigned* bitmap, NodeId v) {
  atomicOr(bitmap + v / kWarpSize, 1U << v % kWarpSize);
}

/// How many blocks the search kernel runs: all must be resident at once.
unsigned search_blocks();

void launch_search(const SearchView& view, cudaStream_t stream);

}  // namespace bfs::cuda
