// First guesses of times, in nanoseconds, which the runner corrects by the clock. They were fitted
// to an H100 and to server cores, for jobs too short to repay a trial. No result depends on them.

#pragma once

#include <cstddef>

#include "bfs/batch.hpp"
#include "graph/graph_facts.hpp"

namespace bfs {

inline constexpr std::size_t kCpuPassWidth = 512;
inline constexpr std::size_t kGpuPassWidth = 1024;

/// The CPU's threads share a pass only if a usual level has so many nodes. Otherwise each runs its
/// own.
inline constexpr double kSharedLevelSize = 4096;

/// A search of so many levels is taken to read all arcs.
inline constexpr double kLevelsOfTopDown = 100;

/// What a search covers.
struct Reach {
  double nodes;
  double arcs;
  double levels;
};

/// How the searches of a shared pass are expected to go.
struct Overlap {
  /// How many times a pass does the work of one search. Where the searches cover the same nodes,
  /// these are the levels at which a node is worked on.
  double arrivals = 1;
  bool uses_leads = false;
};

/// Whole searches from many sources.
struct Workload {
  GraphSize graph;
  std::size_t searches;
  Reach reach;  ///< of a usual one
  Overlap overlap{};
  bool fills_matrix = false;
};

/// With memory for `at_once` searches, or on so many threads.
double gpu_ns(const Workload& work, BatchMethod method, std::size_t at_once);
double cpu_ns(const Workload& work, BatchMethod method, std::size_t at_once, unsigned threads);

double betweenness_ns(const Workload& work, Device device, BatchMethod method, std::size_t at_once);

/// What the GPU takes longer if all rows are on the host.
double host_rows_ns(const Workload& work, BatchMethod method, std::size_t at_once);

/// One search of the whole graph, until its results are on the host.
double single_search_ns(Device device, const GraphSize& graph, double levels);

/// Searches from both ends of pairs, side by side.
double meetings_ns(Device device, std::size_t pairs, double arcs_each, double levels);

/// The weak ones, on the CPU. The arcs hardly count, since most of a dense graph's are skipped.
double components_ns(const GraphSize& graph);

}  // namespace bfs
