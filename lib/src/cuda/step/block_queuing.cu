// Block queuing: as global queuing, but a block gathers its finds in shared memory first.

#include <algorithm>

#include "cuda/runtime.cuh"
#include "cuda/step/block_queue.cuh"
#include "cuda/step/strategy.cuh"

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

/// Lets the kernel use all of a block's shared memory, and returns how many nodes that holds.
unsigned allow_largest_queue() {
  cudaFuncAttributes attributes{};
  check(cudaFuncGetAttributes(&attributes, block_queuing_kernel), "inspecting a kernel");
  const std::size_t bytes =
      tools::gpu_info().max_shared_bytes_per_block - attributes.sharedSizeBytes;
  check(cudaFuncSetAttribute(block_queuing_kernel, cudaFuncAttributeMaxDynamicSharedMemorySize,
                             static_cast<int>(bytes)),
        "reserving shared memory");
  return static_cast<unsigned>(bytes / sizeof(NodeId));
}

/// Chooses a capacity if the shape has none, and refuses one that the card cannot hold.
LaunchShape with_queue(LaunchShape shape) {
  constexpr unsigned kSlotsPerThread = 16;
  const unsigned largest = allow_largest_queue();
  if (shape.queue_capacity == 0) {
    shape.queue_capacity = std::min(shape.block_size * kSlotsPerThread, largest);
  }
  require_at_most(shape.queue_capacity, largest, "a queue capacity");
  return shape;
}

}  // namespace

unsigned block_queue_occupancy(LaunchShape shape) {
  return occupancy(block_queuing_kernel, shape.block_size,
                   with_queue(shape).queue_capacity * sizeof(NodeId));
}

StepPlan plan_block_queue(const CircuitView& view, LaunchShape shape) {
  shape = with_queue(complete_shape(shape, view.frontier_size));
  return {shape, [=] {
            const std::size_t bytes = shape.queue_capacity * sizeof(NodeId);
            block_queuing_kernel<<<shape.blocks, shape.block_size, bytes>>>(view,
                                                                            shape.queue_capacity);
          }};
}

}  // namespace bfs::cuda
