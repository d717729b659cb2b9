#pragma once

#include "bfs/gpu.hpp"
#include "gpu/device_vector.cuh"
#include "step/circuit_view.cuh"

namespace bfs::cuda {

/// Gives the next level's claims rank 0, so that the next step or batch can count from 1 again.
void settle(const Card& card, const CircuitView& circuit, cudaStream_t stream);

/// Owns the claims of a valid circuit, whose arrays it borrows.
class DeviceCircuit {
 public:
  /// Waits for the stream.
  DeviceCircuit(const Context& context, gpu::Rows rows, gpu::Span<const Node> nodes);

  [[nodiscard]] NodeId node_count() const { return static_cast<NodeId>(nodes_.size()); }
  [[nodiscard]] CircuitView view(gpu::Span<const NodeId> frontier = {},
                                 NodeId* next_level = nullptr, unsigned* next_size = nullptr) const;

  /// Puts the state back to before the first step.
  void reset(cudaStream_t stream);

  /// Of the first outputs.size() nodes.
  void write_outputs(gpu::Span<std::int8_t> outputs, cudaStream_t stream) const;

 private:
  gpu::Rows rows_;
  gpu::Span<const Node> nodes_;
  DeviceVector<unsigned> claims_;
};

}  // namespace bfs::cuda
