// Where to cut a small graph into slices. sliced_search.cu explains what they are for.

#pragma once

#include <algorithm>
#include <span>
#include <vector>

#include "bfs/types.hpp"

namespace bfs::cuda {

/// The 1024 threads of a block each test four arcs at a time.
inline constexpr unsigned kArcsInRound = 4096;

/// With more, a level takes longer than one of the general search.
inline constexpr unsigned kMostRounds = 12;

/// Their bits, and a few unused ones at the ends, can be numbered in 13 bits.
inline constexpr unsigned kMostSliceNodes = 7680;

struct SlicePlan {
  unsigned rounds = 0;         ///< that the longest slice needs; 0 if the graph is too large
  std::vector<NodeId> starts;  ///< and the end of the last

  /// A level takes as long as its slowest block, so this finds the fewest rounds that will do.
  static SlicePlan of(std::span<const EdgeCount> in_offsets, unsigned most_slices) {
    const auto nodes = static_cast<NodeId>(in_offsets.size() - 1);
    for (unsigned rounds = 1; rounds <= kMostRounds; ++rounds) {
      const unsigned most_arcs = rounds * kArcsInRound;
      std::vector<NodeId> starts{0};
      while (starts.back() < nodes && starts.size() <= most_slices) {
        const NodeId most_nodes = std::min({nodes - starts.back(), kMostSliceNodes, most_arcs});
        const auto ends = in_offsets.subspan(starts.back() + 1, most_nodes);
        const auto past = std::ranges::upper_bound(ends, in_offsets[starts.back()] + most_arcs);
        starts.push_back(starts.back() + static_cast<NodeId>(past - ends.begin()));
      }
      if (starts.back() == nodes) return {rounds, std::move(starts)};
    }
    return {};
  }
};

}  // namespace bfs::cuda
