#include "graph/validate.hpp"
#include "step/device_circuit.cuh"

namespace bfs::cuda {
namespace {

__global__ void pack_responses(const Node* nodes, NodeId count, unsigned* responses,
                               NodeId* first_fault) {
  const auto first = thread_in_grid() * kResponsesPerWord;
  if (first >= count) return;
  unsigned packed = 0;
  for (unsigned i = 0; i < kResponsesPerWord && first + i < count; ++i) {
    if (is_valid(nodes[first + i])) {
      packed |= response(nodes[first + i]) << (2 * i);
    } else {
      atomicMin(first_fault, static_cast<NodeId>(first + i));
    }
  }
  responses[thread_in_grid()] = packed;
}

__global__ void write_words(const Node* nodes, NodeId count, unsigned* words) {
  const auto v = thread_in_grid();
  if (v < count)
    words[v] = nodes[v].visited ? make_word(0, nodes[v].output == 1 ? 1 : 0) : kUnvisited;
}

/// A node that the step did not visit keeps the output it came with, which may be none.
__global__ void read_outputs(const Node* nodes, NodeId count, const unsigned* words,
                             std::int8_t* outputs) {
  const auto v = thread_in_grid();
  if (v >= count) return;
  const bool found = !nodes[v].visited && words[v] != kUnvisited;
  outputs[v] = found ? static_cast<std::int8_t>(output_of(words[v])) : nodes[v].output;
}

__global__ void settle_finds(GlobalQueue finds, unsigned* words) {
  for (auto i = thread_in_grid(); i < *finds.size; i += threads_in_grid()) {
    words[finds.nodes[i]] = make_word(0, output_of(words[finds.nodes[i]]));
  }
}

}  // namespace

void settle(const Card& card, GlobalQueue finds, unsigned* words, cudaStream_t stream) {
  settle_finds<<<resident_blocks(card), kBlockSize, 0, stream>>>(finds, words);
  check_launch();
}

DeviceCircuit::DeviceCircuit(const Context& context, gpu::Rows rows, gpu::Span<const Node> nodes)
    : rows_(rows),
      nodes_(nodes),
      responses_(context, ceil_div<std::size_t>(nodes.size(), kResponsesPerWord)),
      words_(context, nodes.size()) {
  load_kernels(read_outputs, settle_finds);
  const DeviceVector<NodeId> first_fault(context, 1);
  fill_bytes(first_fault, 0xFF, context.stream());
  pack_responses<<<blocks_for(responses_.size()), kBlockSize, 0, context.stream()>>>(
      nodes_.data(), node_count(), responses_.data(), first_fault.data());
  reset(context.stream());
  if (const NodeId v = download_one(context, first_fault.data()); v != kNoNode) refuse_node(v);
}

CircuitView DeviceCircuit::view(gpu::Span<const NodeId> frontier, GlobalQueue next_level) const {
  CircuitView circuit{};
  circuit.offsets = rows_.offsets.data();
  circuit.neighbors = rows_.neighbors.data();
  circuit.responses = responses_.data();
  circuit.frontier = frontier.data();
  circuit.words = words_.data();
  circuit.next_level = next_level;
  circuit.node_count = node_count();
  circuit.frontier_size = static_cast<unsigned>(frontier.size());
  return circuit;
}

void DeviceCircuit::reset(cudaStream_t stream) {
  write_words<<<blocks_for(node_count()), kBlockSize, 0, stream>>>(nodes_.data(), node_count(),
                                                                   words_.data());
  check_launch();
}

void DeviceCircuit::write_outputs(std::int8_t* outputs, cudaStream_t stream) const {
  read_outputs<<<blocks_for(node_count()), kBlockSize, 0, stream>>>(nodes_.data(), node_count(),
                                                                    words_.data(), outputs);
  check_launch();
}

}  // namespace bfs::cuda
