#pragma once

#include "bfs/gpu.hpp"
#include "cuda/device_vector.cuh"
#include "cuda/step/claim.cuh"

namespace bfs::cuda {

/// A circuit's arrays, copied to the GPU.
struct UploadedCircuit {
  explicit UploadedCircuit(const Circuit& circuit)
      : offsets(upload(circuit.offsets)),
        neighbors(upload(circuit.neighbors)),
        nodes(upload(circuit.nodes)),
        next_level(circuit.nodes.size()),
        next_size(1) {}

  [[nodiscard]] gpu::Rows rows() const { return {offsets, neighbors}; }
  [[nodiscard]] GlobalQueue queue() { return {raw(next_level), raw(next_size)}; }
  [[nodiscard]] std::vector<NodeId> download_next_level() const {
    return download(raw(next_level), download(raw(next_size), 1).front());
  }

  DeviceVector<EdgeCount> offsets;
  DeviceVector<NodeId> neighbors;
  DeviceVector<Node> nodes;
  DeviceVector<NodeId> next_level;
  DeviceVector<unsigned> next_size;
};

/// Gives finds rank 0, so that the next step or batch can count from 1 again.
void settle(GlobalQueue finds, unsigned* words, cudaStream_t stream);

/// Owns the words of claim.cuh for a circuit whose arrays it borrows.
class DeviceCircuit {
 public:
  DeviceCircuit(gpu::Rows rows, gpu::Span<const Node> nodes);

  [[nodiscard]] NodeId node_count() const { return static_cast<NodeId>(nodes_.size()); }
  [[nodiscard]] CircuitView view(gpu::Span<const NodeId> frontier, GlobalQueue next_level);

  /// Puts the state back to before the first step.
  void reset(cudaStream_t stream = nullptr);

  void write_outputs(std::int8_t* outputs, cudaStream_t stream) const;
  [[nodiscard]] std::vector<std::int8_t> download_outputs() const;

 private:
  gpu::Rows rows_;
  gpu::Span<const Node> nodes_;
  DeviceVector<unsigned> responses_;
  DeviceVector<unsigned> words_;
};

}  // namespace bfs::cuda
