#include "lab/sampling.hpp"

#include <optional>

namespace bfs::app {

StepSamples sample_step(StepEngine& engine, unsigned runs) {
  const auto gpu = engine.device() == Device::gpu ? std::optional(cuda::Context()) : std::nullopt;
  engine.step();
  StepSamples samples;
  while (samples.ms.size() < runs) {
    engine.reset();
    if (gpu) hold_stream(*gpu);
    samples.ms.push_back(engine.step());
  }
  samples.result = engine.result(samples.ms.back());
  // Apart from the steps, which would otherwise find the table in the cache.
  while (gpu && samples.table_ms.size() < runs) {
    hold_stream(*gpu);
    const std::optional<double> ms = engine.tabulate_gates();
    if (!ms) break;
    samples.table_ms.push_back(*ms);
  }
  return samples;
}

}  // namespace bfs::app
