#pragma once

#include "gpu/device_csr.hpp"
#include "gpu/device_vector.cuh"
#include "search/gpu/search_view.cuh"

namespace bfs::cuda {

/// What bottom-up levels and the planner need beside the CSR. Searches only read it, so any number
/// can share it.
class HeadIndex {
 public:
  /// Waits for the stream.
  HeadIndex(const Context& context, const DeviceCsr& csr);

  [[nodiscard]] const DeviceCsr& csr() const { return csr_; }
  [[nodiscard]] const DegreeProfile& degrees() const { return degrees_; }
  [[nodiscard]] bool has_second_heads() const { return !second_heads_.empty(); }
  [[nodiscard]] GraphView view() const;

 private:
  DeviceCsr csr_;
  DegreeProfile degrees_;
  IndexArrays<DeviceVector> arrays_;
  DeviceVector<HeadBytes> second_heads_;  // only for long rows, on a card with room to spare
};

/// Leaves room for the index and one search, or throws GpuOutOfMemory.
DeviceCsr upload_for_search(const Context& context, const Graph& graph);

}  // namespace bfs::cuda
