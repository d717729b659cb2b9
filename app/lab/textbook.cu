// One level of BFS as it is usually written, with a global queue and an atomic test of `visited`.
//
// It lists each node once, but it has a race. Whichever parent's atomicExch lands first drives the
// gate, so a node with two parents can get another output than the sequential program gives it.

#include <thrust/transform.h>

#include "base/stopwatch.hpp"
#include "gpu/owned_rows.cuh"
#include "graph/gates.hpp"
#include "lab/sampling.hpp"
#include "step/launch_shape.hpp"

namespace bfs::app {
namespace {

using cuda::DeviceVector;

struct TextbookView {
  const EdgeCount* offsets;
  const NodeId* neighbors;
  const NodeId* frontier;
  const Node* nodes;
  int* visited;
  std::int8_t* outputs;
  NodeId* next_level;
  unsigned* next_size;
  std::size_t frontier_size;
};

__global__ void textbook_kernel(TextbookView circuit) {
  const size_t thread = size_t{blockIdx.x} * blockDim.x + threadIdx.x;
  const size_t threads = size_t{gridDim.x} * blockDim.x;
  for (size_t i = thread; i < circuit.frontier_size; i += threads) {
    const NodeId parent = circuit.frontier[i];
    const bool signal = circuit.outputs[parent] == 1;
    const EdgeCount end = circuit.offsets[parent + 1];
    for (EdgeCount edge = circuit.offsets[parent]; edge < end; ++edge) {
      const NodeId neighbor = circuit.neighbors[edge];
      if (atomicExch(&circuit.visited[neighbor], 1) != 0) continue;  // the fastest thread wins
      const Node node = circuit.nodes[neighbor];
      circuit.outputs[neighbor] = evaluate(node.gate, signal, node.input) ? 1 : 0;
      circuit.next_level[atomicAdd(circuit.next_size, 1)] = neighbor;
    }
  }
}

struct VisitedOf {
  __device__ int operator()(Node node) const { return node.visited ? 1 : 0; }
};

struct OutputOf {
  __device__ std::int8_t operator()(Node node) const { return node.output; }
};

class TextbookEngine final : public StepEngine {
 public:
  TextbookEngine(const cuda::Context& context, const Circuit& circuit, LaunchShape shape,
                 Stopwatch watch = {})
      : context_(context),
        rows_(cuda::upload_rows(context, {circuit.offsets, circuit.neighbors})),
        frontier_(cuda::upload(context, circuit.frontier)),
        nodes_(cuda::upload(context, circuit.nodes)),
        visited_(context, circuit.nodes.size()),
        outputs_(context, circuit.nodes.size()),
        next_level_(context, circuit.nodes.size()),
        next_size_(context, 1) {
    setup_.device = Device::gpu;
    setup_.shape =
        complete_shape(context.card(), {shape.blocks, shape.block_size}, circuit.frontier.size());
    setup_.gpu_name = context.card().name;
    TextbookEngine::reset();
    context.wait();
    setup_.upload_ms = watch.lap_ms();
  }

  double step() override {
    const TextbookView view{rows_.offsets.raw(), rows_.neighbors.raw(), frontier_.raw(),
                            nodes_.raw(),        visited_.raw(),        outputs_.raw(),
                            next_level_.raw(),   next_size_.raw(),      frontier_.size()};
    const LaunchShape shape = setup_.shape;
    return cuda::time_on_gpu(context_, [&] {
      textbook_kernel<<<shape.blocks, shape.block_size, 0, context_.stream()>>>(view);
    });
  }

  void reset() override {
    const auto on_stream = cuda::queued_on(context_.stream());
    thrust::transform(on_stream, nodes_.begin(), nodes_.end(), visited_.begin(), VisitedOf{});
    thrust::transform(on_stream, nodes_.begin(), nodes_.end(), outputs_.begin(), OutputOf{});
    cuda::fill(next_size_, 0, context_.stream());
  }

  void advance(std::span<const NodeId> frontier) override {
    frontier_ = cuda::upload(context_, frontier);
    cuda::fill(next_size_, 0, context_.stream());
  }

  std::vector<NodeId> next_level() override {
    return cuda::download(context_, next_level_.raw(),
                          cuda::download_one(context_, next_size_.raw()));
  }

  std::vector<std::int8_t> outputs() override {
    return cuda::download(context_, outputs_.raw(), outputs_.size());
  }

 private:
  cuda::Context context_;
  cuda::OwnedRows rows_;
  DeviceVector<NodeId> frontier_;
  DeviceVector<Node> nodes_;
  DeviceVector<int> visited_;
  DeviceVector<std::int8_t> outputs_;
  DeviceVector<NodeId> next_level_;
  DeviceVector<unsigned> next_size_;
};

}  // namespace

std::unique_ptr<StepEngine> make_textbook_engine(const cuda::Context& context,
                                                 const Circuit& circuit, LaunchShape shape) {
  return cuda::with_gpu(context,
                        [&] { return std::make_unique<TextbookEngine>(context, circuit, shape); });
}

}  // namespace bfs::app
