#pragma once

#include <cstdint>
#include <functional>
#include <vector>

#include "batch/batch_engine.hpp"

namespace bfs::test {

inline constexpr BatchMethod kMethods[] = {BatchMethod::automatic, BatchMethod::shared_passes,
                                           BatchMethod::side_by_side, BatchMethod::one_by_one};

/// Random sources, with repeats, and what a loop of plain sequential searches gives for them.
struct BatchCase {
  BatchCase(Graph own, std::size_t count, std::uint32_t seed, Depth limit = kUnreached);

  void check_centrality(BatchSearcher& searcher) const;
  void check_distances(BatchSearcher& searcher) const;
  void check_pairs(BatchSearcher& searcher) const;

  /// One method of an engine, with random leads.
  void check_engine(BatchEngine& engine, BatchMethod method) const;

  Graph graph;
  Depth max_depth;
  std::vector<NodeId> sources;
  std::vector<Pair> pairs;
  Centralities centralities;
  std::vector<Depth> matrix;  ///< up to max_depth
  std::vector<Depth> pair_distances;
  std::vector<std::vector<NodeId>> paths;
};

/// A small graph of one of awkward_graph()'s kinds.
Graph small_graph(std::uint32_t seed);

}  // namespace bfs::test
