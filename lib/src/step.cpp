// Chooses where a step runs.

#include "bfs/step.hpp"

#include "bfs/error.hpp"
#include "bfs/tools/gpu_info.hpp"
#include "bfs/tools/step_benchmark.hpp"
#include "core/validate.hpp"
#include "cpu/sequential_step.hpp"
#include "cuda/backend.hpp"

namespace bfs {
namespace {

bool repays_gpu(const Circuit& circuit) {
  // The plain loop takes a cache miss on every edge once the nodes outgrow the cache.
  const double cpu_ns_per_edge = circuit.nodes.size() > (1U << 21) ? 40 : 8;
  constexpr double kGpuStartNs = 300e6;
  constexpr double kCopiedBytesPerNs = 2;
  const std::size_t bytes = circuit.neighbors.size() * sizeof(NodeId) +
                            circuit.nodes.size() * (sizeof(EdgeCount) + 2 * sizeof(Node));
  return cpu_ns_per_edge * static_cast<double>(tools::frontier_edges(circuit)) >
         kGpuStartNs + static_cast<double>(bytes) / kCopiedBytesPerNs;
}

bool runs_on_gpu(const Circuit& circuit, const StepOptions& options) {
  if (options.strategy != Strategy::fastest) return options.strategy != Strategy::sequential;
  if (options.device != Device::automatic) return options.device == Device::gpu;
  return repays_gpu(circuit) && tools::gpu_available();
}

}  // namespace

StepResult step(const Circuit& circuit, const StepOptions& options) {
  validate(circuit);
  if (runs_on_gpu(circuit, options)) {
    try {
      return cuda::sample_step(circuit, options, 1).result;
    } catch (const GpuOutOfMemory&) {
      if (options.strategy != Strategy::fastest || options.device != Device::automatic) throw;
    }
  }
  return cpu::sequential_step(circuit);
}

namespace tools {

StepSamples sample_step(const Circuit& circuit, const StepOptions& options, unsigned runs) {
  validate(circuit);
  if (runs_on_gpu(circuit, options)) return cuda::sample_step(circuit, options, runs);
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

bool gpu_available() {
  try {
    gpu_info();
    return true;
  } catch (const GpuUnavailable&) {
    return false;
  }
}

}  // namespace tools
}  // namespace bfs
