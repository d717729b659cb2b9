// The kernel as it is usually written, kept only for benchmarks to measure against.
//
// Do not copy it. Whichever parent's atomicExch lands first drives the gate, so a node with two
// parents can get another output than the sequential program gives it.

#include <algorithm>

#include "core/gates.hpp"
#include "cuda/device_vector.cuh"
#include "cuda/step/strategy.cuh"

namespace bfs::cuda {
namespace {

struct TextbookView {
  const EdgeCount* offsets;
  const NodeId* neighbors;
  const NodeId* frontier;
  const int* gates;
  const int* inputs;
  int* visited;
  int* outputs;
  GlobalQueue next_level;
  std::size_t frontier_size;
};

__global__ void textbook_kernel(TextbookView circuit) {
  for (auto i = thread_in_grid(); i < circuit.frontier_size; i += threads_in_grid()) {
    const NodeId parent = circuit.frontier[i];
    for (EdgeCount edge = circuit.offsets[parent]; edge < circuit.offsets[parent + 1]; ++edge) {
      const NodeId node = circuit.neighbors[edge];
      if (atomicExch(circuit.visited + node, 1) != 0) continue;
      circuit.outputs[node] =
          static_cast<int>(evaluate(static_cast<Gate>(circuit.gates[node]),
                                    circuit.outputs[parent] == 1, circuit.inputs[node] == 1));
      circuit.next_level.push(node);
    }
  }
}

template <class Field>
DeviceVector<int> upload_column(const std::vector<Node>& nodes, Field Node::* field) {
  std::vector<int> column(nodes.size());
  std::ranges::transform(nodes, column.begin(),
                         [&](const Node& node) { return static_cast<int>(node.*field); });
  return upload(column);
}

}  // namespace

tools::StepSamples sample_textbook_step(const Circuit& circuit, LaunchShape shape, unsigned runs) {
  return with_gpu([&] {
    shape = complete_shape(shape, circuit.frontier.size());
    const auto offsets = upload(circuit.offsets);
    const auto neighbors = upload(circuit.neighbors);
    const auto frontier = upload(circuit.frontier);
    const auto gates = upload_column(circuit.nodes, &Node::gate);
    const auto inputs = upload_column(circuit.nodes, &Node::input);
    const auto first_visited = upload_column(circuit.nodes, &Node::visited);
    const auto first_outputs = upload_column(circuit.nodes, &Node::output);
    auto visited = first_visited;
    auto outputs = first_outputs;
    DeviceVector<NodeId> next_level(circuit.nodes.size());
    DeviceVector<unsigned> next_size(1);
    const TextbookView view{
        raw(offsets),   raw(neighbors), raw(frontier), raw(gates),
        raw(inputs),    raw(visited),   raw(outputs),  {raw(next_level), raw(next_size)},
        frontier.size()};

    const auto reset = [&] {
      visited = first_visited;
      outputs = first_outputs;
      fill_bytes(next_size, 0);
    };
    tools::StepSamples samples;
    samples.ms = sample_on_gpu(runs, reset,
                               [&] { textbook_kernel<<<shape.blocks, shape.block_size>>>(view); });
    for (const int output : download(raw(outputs), outputs.size())) {
      samples.result.outputs.push_back(static_cast<std::int8_t>(output));
    }
    samples.result.next_level = download(raw(next_level), download(raw(next_size), 1).front());
    samples.result.device = Device::gpu;
    samples.result.shape = shape;
    return samples;
  });
}

}  // namespace bfs::cuda
