#pragma once

#include <algorithm>

#include "bfs/gpu.hpp"
#include "cuda/device_vector.cuh"
#include "cuda/search/search_view.cuh"

namespace bfs::cuda {

/// A graph on the GPU. Searches only read it, so any number can share it.
class DeviceGraph {
 public:
  /// Uploads the CSR arrays.
  explicit DeviceGraph(const Graph& graph);

  /// Borrows them, once the stream has written them. Throws InputError.
  DeviceGraph(gpu::Rows out, gpu::Rows in, gpu::Stream stream);

  /// Builds the heads and the profile. Must come before any search.
  void prepare();

  [[nodiscard]] GraphView view() const;
  [[nodiscard]] NodeId node_count() const { return static_cast<NodeId>(out_.offsets.size() - 1); }
  [[nodiscard]] EdgeCount arc_count() const { return out_.neighbors.size(); }
  [[nodiscard]] const DegreeProfile& degrees() const { return degrees_; }

 private:
  struct OwnedRows {
    DeviceVector<EdgeCount> offsets;
    DeviceVector<NodeId> neighbors;
  };

  OwnedRows owned_out_;
  OwnedRows owned_in_;
  gpu::Rows out_;
  gpu::Rows in_;
  DeviceVector<NodeId> last_group_;
  DeviceVector<unsigned> enterable_;
  DeviceVector<unsigned> first_head_;
  DeviceVector<ulonglong2> heads_;
  DeviceVector<unsigned> long_heads_;
  DegreeProfile degrees_{};
};

}  // namespace bfs::cuda
