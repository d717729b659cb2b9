// One step after another on a circuit that stays on the GPU.

#include <algorithm>

#include "cuda/inspect_rows.cuh"
#include "cuda/step/balanced.cuh"
#include "cuda/step/device_circuit.cuh"

namespace bfs::cuda {
namespace {

class GpuStepper final : public DeviceStepper {
 public:
  GpuStepper(gpu::Rows rows, gpu::Span<const Node> nodes, gpu::Stream stream)
      : arcs_(rows.neighbors.size()),
        longest_row_(inspect_rows(rows, stream).longest_row),
        circuit_(rows, nodes),
        balanced_(nodes.size(), longest_row_, {}) {}

  [[nodiscard]] NodeId node_count() const override { return circuit_.node_count(); }

  void step(gpu::Span<const NodeId> frontier, NodeId* next_level, NodeId* next_size,
            gpu::Stream stream) override {
    const GlobalQueue queue{next_level, next_size};
    const EdgeCount most_edges =
        std::min(arcs_, frontier.size() * std::min<EdgeCount>(longest_row_, kNoNode));
    check(cudaMemsetAsync(next_size, 0, sizeof *next_size, stream), "clearing the queue");
    balanced_.clear_hubs(stream);
    const CircuitView view = circuit_.view(frontier, queue);
    balanced_.launch(view, most_edges, stream);
    settle(queue, view.words, stream);
  }

  void write_outputs(std::int8_t* outputs, gpu::Stream stream) override {
    circuit_.write_outputs(outputs, stream);
  }
  void reset(gpu::Stream stream) override { circuit_.reset(stream); }

  [[nodiscard]] const DeviceCircuit& circuit() const { return circuit_; }

 private:
  EdgeCount arcs_;
  EdgeCount longest_row_;
  DeviceCircuit circuit_;
  BalancedStep balanced_;
};

/// For callers on the host: it uploads each frontier and downloads each level.
class GpuStepEngine final : public StepEngine {
 public:
  explicit GpuStepEngine(const Circuit& circuit)
      : arrays_(circuit),
        frontier_(circuit.nodes.size()),
        stepper_(arrays_.rows(), arrays_.nodes, nullptr) {}

  std::vector<NodeId> step(std::span<const NodeId> frontier) override {
    copy_on_stream(raw(frontier_), frontier.data(), frontier.size(), nullptr);
    stepper_.step({raw(frontier_), frontier.size()}, raw(arrays_.next_level),
                  raw(arrays_.next_size), nullptr);
    return arrays_.download_next_level();
  }

  std::vector<std::int8_t> outputs() override {
    return with_gpu([&] { return stepper_.circuit().download_outputs(); });
  }

 private:
  UploadedCircuit arrays_;
  DeviceVector<NodeId> frontier_;
  GpuStepper stepper_;
};

}  // namespace

std::unique_ptr<DeviceStepper> make_stepper(gpu::Rows rows, gpu::Span<const Node> nodes,
                                            gpu::Stream stream) {
  return with_gpu([&] {
    if (rows.offsets.size() != nodes.size() + 1) throw InputError("n nodes need n + 1 offsets");
    return std::make_unique<GpuStepper>(rows, nodes, stream);
  });
}

std::unique_ptr<StepEngine> make_step_engine(const Circuit& circuit) {
  return with_gpu([&] { return std::make_unique<GpuStepEngine>(circuit); });
}

}  // namespace bfs::cuda
