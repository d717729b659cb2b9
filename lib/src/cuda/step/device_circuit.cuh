#pragma once

#include "bfs/step.hpp"
#include "cuda/device_vector.cuh"
#include "cuda/step/claim.cuh"

namespace bfs::cuda {

/// Owns a circuit and the state of a step on the GPU.
class DeviceCircuit {
 public:
  explicit DeviceCircuit(const Circuit& circuit);

  [[nodiscard]] CircuitView view();

  /// Puts the state back to before the step.
  void reset();

  /// Fills in the outputs and the next level.
  void download_into(StepResult& result);

 private:
  DeviceVector<EdgeCount> offsets_;
  DeviceVector<NodeId> neighbors_;
  DeviceVector<Node> nodes_;
  DeviceVector<NodeId> frontier_;
  DeviceVector<unsigned> responses_;
  DeviceVector<unsigned> words_;
  DeviceVector<NodeId> next_level_;
  DeviceVector<unsigned> next_size_;
};

}  // namespace bfs::cuda
