// Chooses where a step runs.

#include "bfs/step.hpp"

#include <algorithm>

#include "bfs/tools/step_benchmark.hpp"
#include "core/validate.hpp"
#include "cpu/sequential_step.hpp"
#include "cuda/backend.hpp"
#include "device_choice.hpp"

namespace bfs {
namespace {

bool repays_gpu(const Circuit& circuit, EdgeCount edges) {
  // The plain loop takes a cache miss on every edge once the nodes outgrow the cache.
  const double cpu_ns_per_edge = circuit.nodes.size() > (1U << 21) ? 40 : 8;
  constexpr double kGpuStartNs = 300e6;
  constexpr double kCopiedBytesPerNs = 2;
  const std::size_t bytes = circuit.neighbors.size() * sizeof(NodeId) +
                            circuit.nodes.size() * (sizeof(EdgeCount) + 2 * sizeof(Node));
  return cpu_ns_per_edge * static_cast<double>(edges) >
         kGpuStartNs + static_cast<double>(bytes) / kCopiedBytesPerNs;
}

Device device_of(const StepOptions& options) {
  if (options.strategy == Strategy::fastest) return options.device;
  return options.strategy == Strategy::sequential ? Device::cpu : Device::gpu;
}

bool step_repays_gpu(const Circuit& circuit, const StepOptions& options) {
  return device_of(options) == Device::automatic &&
         repays_gpu(circuit, tools::frontier_edges(circuit));
}

}  // namespace

Stepper::Stepper(const Circuit& circuit, Device device) {
  validate(circuit);
  engine_ = on_device(
      device, repays_gpu(circuit, circuit.neighbors.size()),
      [&] { return cuda::make_step_engine(circuit); },
      [&](const std::string& /*why*/) { return cpu::make_step_engine(circuit); });
  // Only a node's first place in the frontier can win anything.
  std::vector<bool> taken(circuit.nodes.size());
  for (const NodeId v : circuit.frontier) {
    if (!taken[v]) frontier_.push_back(v);
    taken[v] = true;
  }
}

Stepper::Stepper(Stepper&& other) noexcept = default;
Stepper& Stepper::operator=(Stepper&& other) noexcept = default;
Stepper::~Stepper() = default;

std::span<const NodeId> Stepper::step() {
  frontier_ = engine_->step(frontier_);
  std::ranges::sort(frontier_);
  return frontier_;
}

std::vector<std::int8_t> Stepper::outputs() { return engine_->outputs(); }

StepResult step(const Circuit& circuit, const StepOptions& options) {
  validate(circuit);
  return on_device(
      device_of(options), step_repays_gpu(circuit, options),
      [&] { return cuda::sample_step(circuit, options, 1).result; },
      [&](const std::string& /*why*/) { return cpu::sequential_step(circuit); });
}

namespace tools {

StepSamples sample_step(const Circuit& circuit, const StepOptions& options, unsigned runs) {
  validate(circuit);
  if (prefers_gpu(device_of(options), step_repays_gpu(circuit, options))) {
    return cuda::sample_step(circuit, options, runs);
  }
  StepSamples samples{.ms = {}, .result = cpu::sequential_step(circuit)};
  while (samples.ms.size() < runs) {
    samples.result = cpu::sequential_step(circuit);
    samples.ms.push_back(samples.result.step_ms);
  }
  return samples;
}

StepSamples sample_textbook_step(const Circuit& circuit, LaunchShape shape, unsigned runs) {
  validate(circuit);
  return cuda::sample_textbook_step(circuit, shape, runs);
}

EdgeCount frontier_edges(const Circuit& circuit) {
  EdgeCount edges = 0;
  for (const NodeId v : circuit.frontier) edges += circuit.offsets[v + 1] - circuit.offsets[v];
  return edges;
}

}  // namespace tools
}  // namespace bfs
