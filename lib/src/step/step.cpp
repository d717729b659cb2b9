// Chooses where a step runs.

#include "bfs/step.hpp"

#include <algorithm>

#include "base/stopwatch.hpp"
#include "gpu/device_choice.hpp"
#include "graph/validate.hpp"
#include "step/gpu_step.hpp"
#include "step/step_load.hpp"

namespace bfs {
namespace {

Device device_of(const StepOptions& options) {
  if (options.strategy == Strategy::fastest) return options.device;
  return options.strategy == Strategy::sequential ? Device::cpu : Device::gpu;
}

}  // namespace

bool step_repays_gpu(std::size_t nodes, EdgeCount arcs, EdgeCount stepped_edges) {
  // The plain loop takes a cache miss on every edge once the nodes outgrow the cache.
  const double cpu_ns_per_edge = nodes > (1U << 21) ? 40 : 8;
  const GraphSize graph{static_cast<NodeId>(nodes), arcs, false};
  return cpu_ns_per_edge * static_cast<double>(stepped_edges) >
         gpu_start_ns(graph, thread_count(), 2 * sizeof(Node) * nodes);
}

std::unique_ptr<StepEngine> StepEngine::create(const Circuit& circuit, const StepOptions& options,
                                               Levels levels) {
  validate(circuit);
  const EdgeCount arcs = circuit.neighbors.size();
  const EdgeCount edges = levels == Levels::all ? arcs : frontier_edges(circuit);
  return on_device(
      device_of(options), step_repays_gpu(circuit.nodes.size(), arcs, edges),
      [&] { return cuda::make_step_engine(cuda::Context(options.gpu), circuit, options, levels); },
      [&](const std::string& why) {
        std::unique_ptr<StepEngine> engine = make_sequential_engine(circuit, levels);
        engine->setup_.fallback_reason = why;
        return engine;
      });
}

StepResult StepEngine::result(double step_ms) {
  StepResult result = setup_;
  result.step_ms = step_ms;
  Stopwatch watch;
  result.outputs = outputs();
  result.next_level = next_level();
  if (result.device == Device::gpu) result.download_ms = watch.lap_ms();
  return result;
}

StepResult step(const Circuit& circuit, const StepOptions& options) {
  const std::unique_ptr<StepEngine> engine = StepEngine::create(circuit, options);
  return engine->result(engine->step());
}

Stepper::Stepper(const Circuit& circuit, Device device, const GpuOptions& gpu)
    : engine_(StepEngine::create(circuit, {.device = device, .gpu = gpu}, Levels::all)) {}
Stepper::Stepper(Stepper&& other) noexcept = default;
Stepper& Stepper::operator=(Stepper&& other) noexcept = default;
Stepper::~Stepper() = default;

std::span<const NodeId> Stepper::step() {
  engine_->step();
  level_ = engine_->next_level();
  std::ranges::sort(level_);
  engine_->advance(level_);
  return level_;
}

std::vector<std::int8_t> Stepper::outputs() { return engine_->outputs(); }

}  // namespace bfs
