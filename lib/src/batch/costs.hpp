// Expected times, in nanoseconds, by which a call chooses its device and method. They are rough,
// and were fitted to an H100 and to server cores. No result depends on them.

#pragma once

#include <cstddef>

#include "batch/survey.hpp"

namespace bfs {

inline constexpr std::size_t kCpuPassWidth = 512;
inline constexpr std::size_t kGpuPassWidth = 1024;

/// The CPU's threads share a pass only if a usual level has so many nodes. Otherwise each runs its
/// own.
inline constexpr double kSharedLevelSize = 4096;

/// Whole searches from many sources.
struct Workload {
  GraphSize graph;
  std::size_t searches;
  double reached;  ///< nodes, by a usual one
  double levels;
  Overlap overlap{};
  bool fills_matrix = false;
};

/// With memory for `at_once` searches, or on so many threads.
double gpu_ns(const Workload& work, BatchMethod method, std::size_t at_once);
double cpu_ns(const Workload& work, BatchMethod method, std::size_t at_once, unsigned threads);

/// What the GPU takes longer if all rows are on the host.
double host_rows_ns(const Workload& work, BatchMethod method, std::size_t at_once);

/// Small searches side by side, which read so many arcs in all.
double gpu_local_ns(double searches, double arcs);
double cpu_local_ns(double arcs, unsigned threads);

/// Starting CUDA and uploading the graph.
double gpu_start_ns(const GraphSize& graph, unsigned threads);

/// Between the host and the card.
double transfer_ns(double bytes, unsigned threads);

}  // namespace bfs
