#pragma once

#include "bfs/graph.hpp"
#include "cuda/device_vector.cuh"
#include "cuda/search/search_view.cuh"

namespace bfs::cuda {

/// Owns a graph on the GPU. Searches only read it.
class DeviceGraph {
 public:
  /// Uploads the CSR arrays.
  explicit DeviceGraph(const Graph& graph);

  /// Builds the heads. Must come before view().
  void prepare();

  [[nodiscard]] GraphView view() const;
  [[nodiscard]] NodeId enterable_nodes() const { return static_cast<NodeId>(heads_.size()); }

  static unsigned bitmap_words(NodeId nodes) {
    return ceil_div(std::max<NodeId>(nodes, 1), kSweepNodes) * kSweepWords;
  }

 private:
  struct DeviceRows {
    DeviceVector<EdgeCount> offsets;
    DeviceVector<NodeId> neighbors;
  };

  NodeId nodes_;
  DeviceRows out_;
  DeviceRows in_;  // empty if the graph is undirected
  DeviceVector<unsigned> enterable_;
  DeviceVector<unsigned> first_head_;
  DeviceVector<uint4> heads_;
};

}  // namespace bfs::cuda
