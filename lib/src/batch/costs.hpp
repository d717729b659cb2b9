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

/// What a search covers.
struct Reach {
  double nodes;
  double arcs;
  double levels;
};

/// How the searches of a shared pass are expected to go.
struct Overlap {
  double arrivals = 1;  ///< levels at which a node is worked on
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

/// Small searches side by side, which read so many arcs in all.
double gpu_local_ns(double searches, double arcs);
double cpu_local_ns(double arcs, unsigned threads);

}  // namespace bfs
