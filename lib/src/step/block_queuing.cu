// Block queuing: as global queuing, but a block gathers its finds in shared memory first.

#include <algorithm>

#include "gpu/runtime.cuh"
#include "step/block_queue.cuh"
#include "step/strategy.cuh"

namespace bfs::cuda {
namespace {

__global__ void block_queuing_kernel(CircuitView circuit, unsigned capacity) {
  extern __shared__ NodeId slots[];
  __shared__ BlockQueue::Counters counters;
  const BlockQueue queue(counters, slots, capacity, circuit.next_level);

  for (auto i = thread_in_grid(); i < circuit.frontier_size; i += threads_in_grid()) {
    const NodeId parent = circuit.frontier[i];
    const unsigned bid = circuit.bid_of(static_cast<unsigned>(i), parent);
    const EdgeCount end = circuit.offsets[parent + 1];
    for (EdgeCount edge = circuit.offsets[parent]; edge < end; ++edge) {
      const NodeId neighbor = circuit.neighbors[edge];
      if (circuit.claim(neighbor, bid)) queue.push(neighbor);
    }
  }
  queue.flush();
}

/// Chooses a capacity if the shape has none, and refuses one that the card cannot hold.
LaunchShape with_queue(const Card& card, LaunchShape shape) {
  constexpr unsigned kSlotsPerThread = 16;
  const auto largest =
      static_cast<unsigned>(allow_all_shared_memory(card, block_queuing_kernel) / sizeof(NodeId));
  if (shape.queue_capacity == 0) {
    shape.queue_capacity = std::min(shape.block_size * kSlotsPerThread, largest);
  }
  require_at_most(shape.queue_capacity, largest, "a queue capacity");
  return shape;
}

class BlockQueuing final : public StepStrategy {
 public:
  explicit BlockQueuing(LaunchShape shape) : shape_(shape) {}

  [[nodiscard]] LaunchShape shape(unsigned /*frontier_size*/) const override { return shape_; }

  void launch(const CircuitView& circuit, EdgeCount /*edges*/, cudaStream_t stream) override {
    const std::size_t bytes = shape_.queue_capacity * sizeof(NodeId);
    block_queuing_kernel<<<shape_.blocks, shape_.block_size, bytes, stream>>>(
        circuit, shape_.queue_capacity);
  }

 private:
  LaunchShape shape_;
};

}  // namespace

StrategyPtr make_block_queuing(const Context& context, const StepLoad& load, LaunchShape shape) {
  const Card& card = context.card();
  return std::make_unique<BlockQueuing>(
      with_queue(card, complete_shape(card, shape, load.frontier_size)));
}

unsigned block_queue_occupancy(const Context& context, LaunchShape shape) {
  return with_gpu(context, [&] {
    return occupancy(block_queuing_kernel, shape.block_size,
                     with_queue(context.card(), shape).queue_capacity * sizeof(NodeId));
  });
}

}  // namespace bfs::cuda
