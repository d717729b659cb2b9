// A StepEngine on the GPU: it uploads the circuit and each frontier, and downloads the results.

#include <algorithm>

#include "base/stopwatch.hpp"
#include "gpu/owned_rows.cuh"
#include "step/device_circuit.cuh"
#include "step/strategy.cuh"

namespace bfs::cuda {
namespace {

StrategyPtr make_strategy(const Context& context, NodeId nodes, const StepLoad& load,
                          const StepOptions& options, const StepTuning& tuning) {
  switch (options.strategy) {
    case Strategy::global_queue:
      return make_global_queuing(context, load, options.shape);
    case Strategy::block_queue:
      return make_block_queuing(context, load, options.shape);
    case Strategy::scan:
      return make_scan(context, load, tuning);
    default:
      return make_balanced(context, nodes, load, tuning);
  }
}

StepLoad most_load(const Circuit& circuit, Levels levels) {
  StepLoad load = StepLoad::of(circuit);
  if (levels == Levels::all)
    load.frontier_size = std::max(load.frontier_size, circuit.nodes.size());
  return load;
}

class GpuStepEngine final : public StepEngine {
 public:
  GpuStepEngine(const Context& context, const Circuit& circuit, const StepOptions& options,
                Levels levels, const StepTuning& tuning, Stopwatch watch = {})
      : context_(context),
        load_(most_load(circuit, levels)),
        rows_(upload_rows(context, {circuit.offsets, circuit.neighbors})),
        nodes_(upload(context, circuit.nodes)),
        frontier_(context, load_.frontier_size),
        next_level_(context, circuit.nodes.size()),
        next_size_(context, 1),
        circuit_(context, rows_.rows(), nodes_),
        strategy_(make_strategy(context, circuit_.node_count(), load_, options, tuning)) {
    has_table_ = strategy_->tabulate_gates(circuit_.view(), context.stream());
    take_frontier(circuit.frontier, load_.edges);
    setup_.device = Device::gpu;
    setup_.gpu_name = context.card().name;
    setup_.shape = strategy_->shape(view_.frontier_size);
    setup_.upload_ms = watch.lap_ms();
  }

  double step() override {
    return with_gpu(context_, [&] {
      return time_on_gpu(context_, [&] { strategy_->launch(view_, edges_, context_.stream()); });
    });
  }

  std::optional<double> tabulate_gates() override {
    if (!has_table_) return std::nullopt;
    return with_gpu(context_, [&] {
      return time_on_gpu(context_, [&] { strategy_->tabulate_gates(view_, context_.stream()); });
    });
  }

  void reset() override {
    with_gpu(context_, [&] {
      circuit_.reset(context_.stream());
      clear_queues();
    });
  }

  void advance(std::span<const NodeId> frontier) override {
    with_gpu(context_, [&] {
      settle(context_.card(), view_, context_.stream());
      take_frontier(frontier,
                    most_edges(frontier.size(), load_.longest_row, rows_.neighbors.size()));
    });
  }

  std::vector<NodeId> next_level() override {
    return with_gpu(context_, [&] {
      return download(context_, next_level_.raw(), download_one(context_, next_size_.raw()));
    });
  }

  std::vector<std::int8_t> outputs() override {
    return with_gpu(context_, [&] {
      DeviceVector<std::int8_t> outputs(context_, nodes_.size());
      circuit_.write_outputs(outputs, context_.stream());
      return download(context_, outputs.raw(), outputs.size());
    });
  }

 private:
  void take_frontier(std::span<const NodeId> frontier, EdgeCount edges) {
    copy_on_stream(frontier_.raw(), frontier.data(), frontier.size(), context_.stream());
    view_ = circuit_.view({frontier_.raw(), frontier.size()}, next_level_.raw(), next_size_.raw());
    edges_ = edges;
    clear_queues();
    context_.wait();
  }

  void clear_queues() {
    fill(next_size_, 0, context_.stream());
    strategy_->clear_scratch(context_.stream());
  }

  Context context_;
  StepLoad load_;
  OwnedRows rows_;
  DeviceVector<Node> nodes_;
  DeviceVector<NodeId> frontier_;
  DeviceVector<NodeId> next_level_;
  DeviceVector<unsigned> next_size_;
  DeviceCircuit circuit_;
  StrategyPtr strategy_;
  CircuitView view_{};
  EdgeCount edges_ = 0;
  bool has_table_ = false;
};

}  // namespace

std::unique_ptr<StepEngine> make_step_engine(const Context& context, const Circuit& circuit,
                                             const StepOptions& options, Levels levels,
                                             const StepTuning& tuning) {
  return with_gpu(context, [&] {
    return std::make_unique<GpuStepEngine>(context, circuit, options, levels, tuning);
  });
}

}  // namespace bfs::cuda
