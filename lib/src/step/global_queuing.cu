// One level of BFS with a global queue. Each thread takes some frontier nodes and walks their
// neighbors. All threads append what they find to one array, through one atomic counter.
//
// Two parents can reach the same neighbor at once, and the sequential program lets the one that is
// earlier in the frontier drive the gate. So each parent offers a claim, a word that holds its
// place in the frontier above the output that it would cause, and atomicMin keeps the least. The
// earliest parent's output stays, whichever thread came first. Claims start as kUnvisited, the
// greatest word, so exactly one thread gets that back, and that thread queues the neighbor.

#include "step/strategy.cuh"

namespace bfs::cuda {
namespace {

__global__ void global_queuing_kernel(CircuitView circuit) {
  const size_t thread = size_t{blockIdx.x} * blockDim.x + threadIdx.x;
  const size_t threads = size_t{gridDim.x} * blockDim.x;

  // Stride over the frontier, so that a grid of any size covers it.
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

      // Take the next free slot of the global queue.
      const unsigned slot = atomicAdd(circuit.next_size, 1);
      circuit.next_level[slot] = neighbor;
    }
  }
}

/// The host's side.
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
