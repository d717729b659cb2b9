// Times steps with the data resident, after a warm-up. The state is restored, untimed, before each.

#pragma once

#include <memory>
#include <vector>

#include "gpu/context.hpp"
#include "step/step_engine.hpp"

namespace bfs::app {

struct StepSamples {
  std::vector<double> ms;        ///< one for each timed run
  std::vector<double> table_ms;  ///< the same for its table of gates, if it makes one beforehand
  StepResult result;             ///< of the last run
};

/// There must be a run.
StepSamples sample_step(StepEngine& engine, unsigned runs);

inline StepSamples sample_step(const Circuit& circuit, const StepOptions& options, unsigned runs) {
  return sample_step(*StepEngine::create(circuit, options), runs);
}

/// Keeps the stream busy while the host queues a timed launch, so that host time stays out of it.
void hold_stream(const cuda::Context& context);

/// The usual atomicExch kernel, on a valid circuit. Where a node has several
/// parents, its outputs can differ from the sequential program's.
std::unique_ptr<StepEngine> make_textbook_engine(const cuda::Context& context,
                                                 const Circuit& circuit, LaunchShape shape);

}  // namespace bfs::app
