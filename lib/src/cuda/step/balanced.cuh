#pragma once

#include "cuda/backend.hpp"
#include "cuda/device_vector.cuh"
#include "cuda/pieces/row_list.cuh"
#include "cuda/step/claim.cuh"

namespace bfs::cuda {

/// The fastest step, with its scratch memory, for frontiers of up to `frontier_limit` nodes.
class BalancedStep {
 public:
  BalancedStep(std::size_t frontier_limit, EdgeCount longest_row, const StepTuning& tuning);

  [[nodiscard]] LaunchShape shape(unsigned frontier_size) const;

  /// Must come before each launch.
  void clear_hubs(cudaStream_t stream = nullptr);

  /// The frontier has at most `edges` edges.
  void launch(const CircuitView& view, EdgeCount edges, cudaStream_t stream = nullptr);

 private:
  [[nodiscard]] unsigned rows_per_warp(unsigned frontier_size) const;

  StepTuning tuning_;
  DeviceVector<unsigned> hub_positions_;  // empty if the circuit has no hub
  DeviceVector<EdgeCount> hub_first_edges_;
  DeviceVector<PackedSize> hub_size_;
};

}  // namespace bfs::cuda
