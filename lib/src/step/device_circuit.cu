#include <thrust/transform.h>

#include <algorithm>

#include "step/device_circuit.cuh"

namespace bfs::cuda {
namespace {

struct FirstClaim {
  __device__ unsigned operator()(Node node) const {
    const unsigned output = node.output == 1 ? 1 : 0;
    return node.visited ? output : kUnvisited;
  }
};

/// A node that the step did not visit keeps the output it came with, which may be none.
struct OutputAfterStep {
  __device__ std::int8_t operator()(Node node, unsigned claim) const {
    const bool found = !node.visited && claim != kUnvisited;
    return found ? static_cast<std::int8_t>(claim & 1) : node.output;
  }
};

/// A kernel of our own, since only the device knows how many finds there are.
__global__ void settle_finds(CircuitView circuit) {
  for (auto i = thread_in_grid(); i < *circuit.next_size; i += threads_in_grid()) {
    circuit.claims[circuit.next_level[i]] &= 1;
  }
}

}  // namespace

void settle(const Card& card, const CircuitView& circuit, cudaStream_t stream) {
  settle_finds<<<resident_blocks(card), kBlockSize, 0, stream>>>(circuit);
  check_launch();
}

DeviceCircuit::DeviceCircuit(const Context& context, gpu::Rows rows, gpu::Span<const Node> nodes)
    : rows_(rows), nodes_(nodes), claims_(context, nodes.size()) {
  load_kernels(settle_finds);
  reset(context.stream());
  // Thrust's kernels have no names to load them by, so this one is run once.
  DeviceVector<std::int8_t> first_output(context, 1);
  write_outputs(first_output, context.stream());
  context.wait();
}

CircuitView DeviceCircuit::view(gpu::Span<const NodeId> frontier, NodeId* next_level,
                                unsigned* next_size) const {
  CircuitView circuit{};
  circuit.offsets = rows_.offsets.data();
  circuit.neighbors = rows_.neighbors.data();
  circuit.nodes = nodes_.data();
  circuit.frontier = frontier.data();
  circuit.claims = claims_.raw();
  circuit.next_level = next_level;
  circuit.next_size = next_size;
  circuit.frontier_size = static_cast<unsigned>(frontier.size());
  circuit.node_count = node_count();
  return circuit;
}

void DeviceCircuit::reset(cudaStream_t stream) {
  thrust::transform(queued_on(stream), nodes_.data(), nodes_.data() + nodes_.size(),
                    claims_.begin(), FirstClaim{});
}

void DeviceCircuit::write_outputs(gpu::Span<std::int8_t> outputs, cudaStream_t stream) const {
  const Node* const end = nodes_.data() + std::min(nodes_.size(), outputs.size());
  thrust::transform(queued_on(stream), nodes_.data(), end, claims_.begin(), outputs.data(),
                    OutputAfterStep{});
}

}  // namespace bfs::cuda
