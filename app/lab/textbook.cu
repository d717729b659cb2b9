// The kernel as it is usually written, kept only for benchmarks to measure against.
//
// Do not copy it. Whichever parent's atomicExch lands first drives the gate, so a node with two
// parents can get another output than the sequential program gives it.

#include <algorithm>

#include "gpu/owned_rows.cuh"
#include "graph/gates.hpp"
#include "lab/sampling.hpp"
#include "step/claim.cuh"
#include "step/launch_shape.hpp"

namespace bfs::app {
namespace {

using cuda::DeviceVector;

struct TextbookView {
  const EdgeCount* offsets;
  const NodeId* neighbors;
  const NodeId* frontier;
  const int* gates;
  const int* inputs;
  int* visited;
  int* outputs;
  cuda::GlobalQueue next_level;
  std::size_t frontier_size;
};

__global__ void textbook_kernel(TextbookView circuit) {
  for (auto i = cuda::thread_in_grid(); i < circuit.frontier_size; i += cuda::threads_in_grid()) {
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
DeviceVector<int> upload_column(const cuda::Context& context, const std::vector<Node>& nodes,
                                Field Node::* field) {
  std::vector<int> column(nodes.size());
  std::ranges::transform(nodes, column.begin(),
                         [&](const Node& node) { return static_cast<int>(node.*field); });
  return cuda::upload(context, column);
}

class TextbookEngine final : public StepEngine {
 public:
  TextbookEngine(const cuda::Context& context, const Circuit& circuit, LaunchShape shape)
      : context_(context),
        rows_(cuda::upload_rows(context, {circuit.offsets, circuit.neighbors})),
        frontier_(cuda::upload(context, circuit.frontier)),
        gates_(upload_column(context, circuit.nodes, &Node::gate)),
        inputs_(upload_column(context, circuit.nodes, &Node::input)),
        first_visited_(upload_column(context, circuit.nodes, &Node::visited)),
        first_outputs_(upload_column(context, circuit.nodes, &Node::output)),
        visited_(context, circuit.nodes.size()),
        outputs_(context, circuit.nodes.size()),
        next_level_(context, circuit.nodes.size()),
        next_size_(context, 1) {
    setup_.device = Device::gpu;
    setup_.shape = complete_shape(context.card(), shape, circuit.frontier.size());
    TextbookEngine::reset();
  }

  double step() override {
    const TextbookView view{rows_.offsets.data(), rows_.neighbors.data(),
                            frontier_.data(),     gates_.data(),
                            inputs_.data(),       visited_.data(),
                            outputs_.data(),      {next_level_.data(), next_size_.data()},
                            frontier_.size()};
    const LaunchShape shape = setup_.shape;
    return cuda::time_on_gpu(context_, [&] {
      textbook_kernel<<<shape.blocks, shape.block_size, 0, context_.stream()>>>(view);
    });
  }

  void reset() override {
    cuda::copy_on_stream(visited_.data(), first_visited_.data(), visited_.size(),
                         context_.stream());
    cuda::copy_on_stream(outputs_.data(), first_outputs_.data(), outputs_.size(),
                         context_.stream());
    cuda::fill_bytes(next_size_, 0, context_.stream());
  }

  void advance(std::span<const NodeId> frontier) override {
    frontier_ = cuda::upload(context_, frontier);
    cuda::fill_bytes(next_size_, 0, context_.stream());
  }

  std::vector<NodeId> next_level() override {
    return cuda::download(context_, next_level_.data(),
                          cuda::download_one(context_, next_size_.data()));
  }

  std::vector<std::int8_t> outputs() override {
    const std::vector<int> outputs = cuda::download(context_, outputs_.data(), outputs_.size());
    return {outputs.begin(), outputs.end()};
  }

 private:
  cuda::Context context_;
  cuda::OwnedRows rows_;
  DeviceVector<NodeId> frontier_;
  DeviceVector<int> gates_;
  DeviceVector<int> inputs_;
  DeviceVector<int> first_visited_;
  DeviceVector<int> first_outputs_;
  DeviceVector<int> visited_;
  DeviceVector<int> outputs_;
  DeviceVector<NodeId> next_level_;
  DeviceVector<unsigned> next_size_;
};

}  // namespace

std::unique_ptr<StepEngine> make_textbook_engine(const cuda::Context& context,
                                                 const Circuit& circuit, LaunchShape shape) {
  return std::make_unique<TextbookEngine>(context, circuit, shape);
}

}  // namespace bfs::app
