#include "core/gates.hpp"
#include "cuda/step/device_circuit.cuh"

namespace bfs::cuda {
namespace {

constexpr unsigned kBlockSize = 256;

__global__ void pack_responses(const Node* nodes, NodeId count, unsigned* responses) {
  const auto first = thread_in_grid() * kResponsesPerWord;
  if (first >= count) return;
  unsigned packed = 0;
  for (unsigned i = 0; i < kResponsesPerWord && first + i < count; ++i) {
    packed |= response(nodes[first + i]) << (2 * i);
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

}  // namespace

DeviceCircuit::DeviceCircuit(const Circuit& circuit)
    : offsets_(upload(circuit.offsets)),
      neighbors_(upload(circuit.neighbors)),
      nodes_(upload(circuit.nodes)),
      frontier_(upload(circuit.frontier)),
      responses_(ceil_div<std::size_t>(nodes_.size(), kResponsesPerWord)),
      words_(nodes_.size()),
      next_level_(nodes_.size()),
      next_size_(1) {
  pack_responses<<<blocks_for(responses_.size(), kBlockSize), kBlockSize>>>(
      raw(nodes_), view().node_count, raw(responses_));
  check_launch();
  check(cudaDeviceSynchronize(), "preparing the circuit");
}

CircuitView DeviceCircuit::view() {
  return {.offsets = raw(offsets_),
          .neighbors = raw(neighbors_),
          .responses = raw(responses_),
          .frontier = raw(frontier_),
          .words = raw(words_),
          .next_level = {raw(next_level_), raw(next_size_)},
          .node_count = static_cast<NodeId>(nodes_.size()),
          .frontier_size = static_cast<unsigned>(frontier_.size())};
}

void DeviceCircuit::reset() {
  write_words<<<blocks_for(nodes_.size(), kBlockSize), kBlockSize>>>(raw(nodes_), view().node_count,
                                                                     raw(words_));
  check_launch();
  fill_bytes(next_size_, 0);
}

void DeviceCircuit::download_into(StepResult& result) {
  DeviceVector<std::int8_t> outputs(nodes_.size());
  read_outputs<<<blocks_for(nodes_.size(), kBlockSize), kBlockSize>>>(
      raw(nodes_), view().node_count, raw(words_), raw(outputs));
  check_launch();
  result.outputs = download(raw(outputs), outputs.size());
  result.next_level = download(raw(next_level_), download(raw(next_size_), 1).front());
}

}  // namespace bfs::cuda
