#pragma once

#include "batch/gpu/method.cuh"

namespace bfs::cuda {

/// Pairs, with their input and results in device memory.
struct PairsView {
  const Pair* pairs;
  unsigned count;
  Depth* distances;
  NodeId* paths;  // null, or room for each pair's path from its place in `path_starts`
  const EdgeCount* path_starts;
  EdgeCount most_arcs;  // a pair that needs more is given up
};

/// Each block searches from both ends of a pair.
class TwoEnded {
 public:
  TwoEnded(const DeviceCsr& graph, std::size_t at_once);

  /// Waits for the stream, and returns the arcs that were read.
  EdgeCount run(const PairsView& pairs);

 private:
  DeviceCsr graph_;
  unsigned blocks_;
  DeviceVector<Depth> depths_;
  DeviceVector<NodeId> queues_;
  DeviceVector<unsigned long long> counters_;
};

}  // namespace bfs::cuda
