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

__global__ void settle_finds(GlobalQueue finds, unsigned* words) {
  for (auto i = thread_in_grid(); i < *finds.size; i += threads_in_grid()) {
    words[finds.nodes[i]] = make_word(0, output_of(words[finds.nodes[i]]));
  }
}

}  // namespace

void settle(GlobalQueue finds, unsigned* words, cudaStream_t stream) {
  settle_finds<<<resident_blocks(kBlockSize), kBlockSize, 0, stream>>>(finds, words);
  check_launch();
}

DeviceCircuit::DeviceCircuit(gpu::Rows rows, gpu::Span<const Node> nodes)
    : rows_(rows),
      nodes_(nodes),
      responses_(ceil_div<std::size_t>(nodes.size(), kResponsesPerWord)),
      words_(nodes.size()) {
  pack_responses<<<blocks_for(responses_.size(), kBlockSize), kBlockSize>>>(
      nodes_.data(), node_count(), raw(responses_));
  reset();
  check(cudaStreamSynchronize(nullptr), "preparing the circuit");
}

CircuitView DeviceCircuit::view(gpu::Span<const NodeId> frontier, GlobalQueue next_level) {
  return {.offsets = rows_.offsets.data(),
          .neighbors = rows_.neighbors.data(),
          .responses = raw(responses_),
          .frontier = frontier.data(),
          .words = raw(words_),
          .next_level = next_level,
          .node_count = node_count(),
          .frontier_size = static_cast<unsigned>(frontier.size())};
}

void DeviceCircuit::reset(cudaStream_t stream) {
  write_words<<<blocks_for(node_count(), kBlockSize), kBlockSize, 0, stream>>>(
      nodes_.data(), node_count(), raw(words_));
  check_launch();
}

void DeviceCircuit::write_outputs(std::int8_t* outputs, cudaStream_t stream) const {
  read_outputs<<<blocks_for(node_count(), kBlockSize), kBlockSize, 0, stream>>>(
      nodes_.data(), node_count(), raw(words_), outputs);
  check_launch();
}

std::vector<std::int8_t> DeviceCircuit::download_outputs() const {
  DeviceVector<std::int8_t> outputs(node_count());
  write_outputs(raw(outputs), nullptr);
  return download(raw(outputs), outputs.size());
}

}  // namespace bfs::cuda
