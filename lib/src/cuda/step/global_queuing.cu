// Global queuing: threads stride over the frontier, and every find is an atomic on one counter.

#include "cuda/runtime.cuh"
#include "cuda/step/strategy.cuh"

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

}  // namespace

unsigned global_queue_occupancy(LaunchShape shape) {
  return occupancy(global_queuing_kernel, shape.block_size);
}

StepPlan plan_global_queue(const CircuitView& view, LaunchShape shape) {
  shape = complete_shape(shape, view.frontier_size);
  shape.queue_capacity = 0;
  return {shape, [=] { global_queuing_kernel<<<shape.blocks, shape.block_size>>>(view); }};
}

}  // namespace bfs::cuda
