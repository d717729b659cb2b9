#pragma once

#include "bfs/gpu.hpp"
#include "gpu/device_vector.cuh"
#include "step/claim.cuh"

namespace bfs::cuda {

/// Gives finds rank 0, so that the next step or batch can count from 1 again.
void settle(const Card& card, GlobalQueue finds, unsigned* words, cudaStream_t stream);

/// Owns the words of claim.cuh for a circuit whose arrays it borrows.
class DeviceCircuit {
 public:
  /// Waits for the stream. Throws InputError if a node is not valid.
  DeviceCircuit(const Context& context, gpu::Rows rows, gpu::Span<const Node> nodes);

  [[nodiscard]] NodeId node_count() const { return static_cast<NodeId>(nodes_.size()); }
  [[nodiscard]] CircuitView view(gpu::Span<const NodeId> frontier, GlobalQueue next_level) const;

  /// Puts the state back to before the first step.
  void reset(cudaStream_t stream);

  void write_outputs(std::int8_t* outputs, cudaStream_t stream) const;

 private:
  gpu::Rows rows_;
  gpu::Span<const Node> nodes_;
  DeviceVector<unsigned> responses_;
  DeviceVector<unsigned> words_;
};

}  // namespace bfs::cuda
