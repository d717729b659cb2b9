#include "graph/run_device.hpp"

#include <algorithm>
#include <cmath>

#include "gpu/device_choice.hpp"

namespace bfs::app {

RunDevice weigh_devices(NodeId nodes, EdgeCount arcs, bool directed, unsigned threads) {
  // A sparse graph is usually deep: it goes top-down, in levels too narrow for many threads.
  constexpr double kSparseDegree = 8;
  constexpr double kSparseNodeNs = 45;
  constexpr double kDenseNodeNs = 60;
  const bool is_sparse = static_cast<double>(arcs) < kSparseDegree * nodes;
  const double cpu_ns =
      is_sparse ? nodes * kSparseNodeNs / std::sqrt(threads) : nodes * kDenseNodeNs / threads;
  const bool repays_gpu =
      cpu_ns > gpu_start_ns({nodes, arcs, directed}, threads, sizeof(Visit) * nodes);
  return {repays_gpu, repays_gpu
                          ? "starting the GPU and uploading should take less than the CPU's search"
                          : "the search should take less than starting a GPU and uploading"};
}

}  // namespace bfs::app
