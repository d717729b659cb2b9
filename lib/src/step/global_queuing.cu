// Global queuing: threads stride over the frontier, and every find is an atomic on one counter.

#include "gpu/runtime.cuh"
#include "step/strategy.cuh"

namespace bfs::cuda {
namespace {

__global__ void global_queuing_kernel(CircuitView circuit) {
  for (auto i = thread_in_grid(); i < circuit.frontier_size; i += threads_in_grid()) {
    const NodeId parent = circuit.frontier[i];
    const unsigned bid = circuit.bid_of(static_cast<unsigned>(i), parent);
    const EdgeCount end = circuit.offsets[parent + 1];
    for (EdgeCount edge = circuit.offsets[parent]; edge < end; ++edge) {
      const NodeId neighbor = circuit.neighbors[edge];
      if (circuit.claim(neighbor, bid)) circuit.next_level.push(neighbor);
    }
  }
}

class GlobalQueuing final : public StepStrategy {
 public:
  explicit GlobalQueuing(LaunchShape shape) : shape_{shape.blocks, shape.block_size} {
    load_kernels(global_queuing_kernel);
  }

  [[nodiscard]] LaunchShape shape(unsigned /*frontier_size*/) const override { return shape_; }

  void launch(const CircuitView& circuit, EdgeCount /*edges*/, cudaStream_t stream) override {
    global_queuing_kernel<<<shape_.blocks, shape_.block_size, 0, stream>>>(circuit);
  }

 private:
  LaunchShape shape_;
};

}  // namespace

StrategyPtr make_global_queuing(const Context& context, const StepLoad& load, LaunchShape shape) {
  return std::make_unique<GlobalQueuing>(complete_shape(context.card(), shape, load.frontier_size));
}

unsigned global_queue_occupancy(const Context& context, LaunchShape shape) {
  return with_gpu(context, [&] { return occupancy(global_queuing_kernel, shape.block_size); });
}

}  // namespace bfs::cuda
