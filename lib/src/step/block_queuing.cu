// One level of BFS with a queue in each block's shared memory. A block gathers its finds there, and
// moves them to the global queue at the end, with one atomic for all of them. Finds that do not fit
// go straight to the global queue.
//
// Where two parents reach one neighbor, the earlier in the frontier must drive the gate. Each
// offers a claim, a word with its place in the frontier above the output that it would cause, and
// atomicMin keeps the least. The one thread that gets kUnvisited back queues the neighbor.

#include <algorithm>

#include "step/strategy.cuh"

namespace bfs::cuda {
namespace {

__global__ void block_queuing_kernel(CircuitView circuit, unsigned capacity) {
  extern __shared__ NodeId queue[];  // `capacity` slots; the launch gives the size
  __shared__ unsigned finds;         // goes on counting when the queue is full
  __shared__ unsigned global_start;

  // Empty the block's queue before any thread uses it.
  if (threadIdx.x == 0) finds = 0;
  __syncthreads();

  // Stride over the frontier, so that a grid of any size covers it.
  const size_t thread = size_t{blockIdx.x} * blockDim.x + threadIdx.x;
  const size_t threads = size_t{gridDim.x} * blockDim.x;
  for (size_t i = thread; i < circuit.frontier_size; i += threads) {
    const NodeId parent = circuit.frontier[i];
    const bool signal = circuit.nodes[parent].output == 1;
    const unsigned rank = static_cast<unsigned>(i) + 1;

    // Walk this node's neighbors.
    const EdgeCount end = circuit.offsets[parent + 1];
    for (EdgeCount edge = circuit.offsets[parent]; edge < end; ++edge) {
      const NodeId neighbor = circuit.neighbors[edge];
      const Node node = circuit.nodes[neighbor];
      if (node.visited) continue;  // by an earlier level

      // Evaluate its gate, and store the output unless an earlier parent has.
      const unsigned output = evaluate(node.gate, signal, node.input) ? 1 : 0;
      const unsigned before = atomicMin(&circuit.claims[neighbor], 2 * rank + output);
      if (before != kUnvisited) continue;  // another thread queues it

      // Put it in the block's queue, or in the global one if that is full.
      const unsigned slot = atomicAdd(&finds, 1);
      if (slot < capacity) {
        queue[slot] = neighbor;
      } else {
        circuit.next_level[atomicAdd(circuit.next_size, 1)] = neighbor;
      }
    }
  }

  // Wait for the block's last find. Every thread gets here, even one that had no node.
  __syncthreads();

  // One thread reserves room in the global queue, and the others wait to learn where.
  const unsigned filled = min(finds, capacity);
  if (threadIdx.x == 0 && filled > 0) global_start = atomicAdd(circuit.next_size, filled);
  __syncthreads();

  // All threads copy the queue out, neighboring threads to neighboring slots.
  for (unsigned slot = threadIdx.x; slot < filled; slot += blockDim.x) {
    circuit.next_level[global_start + slot] = queue[slot];
  }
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

/// The host's side.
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
