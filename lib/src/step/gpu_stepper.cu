// gpu::Stepper: the balanced strategy on the caller's arrays and streams.

#include <thrust/for_each.h>
#include <thrust/iterator/counting_iterator.h>

#include "gpu/inspect_rows.cuh"
#include "graph/validate.hpp"
#include "step/device_circuit.cuh"
#include "step/strategy.cuh"

namespace bfs::gpu {
namespace {

struct NoteInvalid {
  const Node* nodes;
  NodeId* first_invalid;

  __device__ void operator()(NodeId v) const {
    if (!is_valid(nodes[v])) atomicMin(first_invalid, v);
  }
};

Span<const Node> checked_nodes(const cuda::Context& context, Span<const Node> nodes) {
  const cuda::DeviceVector<NodeId> first_invalid(context, 1);
  cuda::fill(first_invalid, kNoNode, context.stream());
  thrust::for_each_n(cuda::queued_on(context.stream()), thrust::counting_iterator<NodeId>(0),
                     nodes.size(), NoteInvalid{nodes.data(), first_invalid.raw()});
  if (const NodeId v = cuda::download_one(context, first_invalid.raw()); v != kNoNode)
    refuse_node(v);
  return nodes;
}

}  // namespace

struct Stepper::State {
  State(const cuda::Context& first, Rows rows, Span<const Node> nodes)
      : context(first.on(nullptr)),
        load{nodes.size(), rows.neighbors.size(), cuda::inspect_rows(first, rows).longest_row},
        strategy(cuda::make_balanced(first, static_cast<NodeId>(nodes.size()), load, {})),
        circuit(first, rows, checked_nodes(first, nodes)) {
    strategy->tabulate_gates(circuit.view(), first.stream());
    first.wait();
  }

  cuda::Context context;
  StepLoad load;
  cuda::StrategyPtr strategy;
  cuda::DeviceCircuit circuit;
};

Stepper::Stepper(Rows rows, Span<const Node> nodes, Stream stream, const GpuOptions& options) {
  const cuda::Context context(cuda::near_memory(options, rows.offsets.data()), stream);
  if (rows.offsets.size() != nodes.size() + 1) throw InputError("n nodes need n + 1 offsets");
  state_ = cuda::with_gpu(context, [&] { return std::make_unique<State>(context, rows, nodes); });
}

Stepper::Stepper(Stepper&& other) noexcept = default;
Stepper& Stepper::operator=(Stepper&& other) noexcept = default;
Stepper::~Stepper() = default;

void Stepper::step(Span<const NodeId> frontier, Span<NodeId> next_level, Span<NodeId> next_size,
                   Stream stream) {
  State& state = *state_;
  require_room(state.circuit.node_count(), frontier.size(), "the circuit");
  require_room(next_level.size(), state.circuit.node_count(), "next_level");
  require_room(next_size.size(), 1, "next_size");
  cuda::with_gpu(state.context, [&] {
    const cuda::CircuitView view =
        state.circuit.view(frontier, next_level.data(), next_size.data());
    cuda::check(cudaMemsetAsync(next_size.data(), 0, sizeof(NodeId), stream), "clearing the queue");
    state.strategy->clear_scratch(stream);
    state.strategy->launch(
        view, most_edges(frontier.size(), state.load.longest_row, state.load.edges), stream);
    cuda::settle(state.context.card(), view, stream);
  });
}

void Stepper::outputs(Span<std::int8_t> outputs, Stream stream) {
  require_room(outputs.size(), state_->circuit.node_count(), "outputs");
  cuda::with_gpu(state_->context, [&] { state_->circuit.write_outputs(outputs, stream); });
}

void Stepper::reset(Stream stream) {
  cuda::with_gpu(state_->context, [&] { state_->circuit.reset(stream); });
}

}  // namespace bfs::gpu
