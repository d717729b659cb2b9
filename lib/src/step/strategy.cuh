#pragma once

#include <memory>

#include "gpu/device_vector.cuh"
#include "step/circuit_view.cuh"
#include "step/gpu_step.hpp"
#include "step/launch_shape.hpp"
#include "step/step_load.hpp"

namespace bfs::cuda {

/// One way to visit a level. It is made with its scratch memory and with its kernels loaded.
class StepStrategy {
 public:
  StepStrategy() = default;
  StepStrategy(const StepStrategy&) = delete;
  StepStrategy& operator=(const StepStrategy&) = delete;
  virtual ~StepStrategy() = default;

  [[nodiscard]] virtual LaunchShape shape(unsigned frontier_size) const = 0;

  /// Queues the evaluation of every gate, if the strategy does that ahead of its steps, and says
  /// whether it does. Must come before the first launch.
  virtual bool tabulate_gates(const CircuitView& /*circuit*/, cudaStream_t /*stream*/) {
    return false;
  }

  /// Must come before each launch.
  virtual void clear_scratch(cudaStream_t /*stream*/) {}

  /// `edges` is how many the frontier has; the balanced strategy takes an upper bound too.
  virtual void launch(const CircuitView& circuit, EdgeCount edges, cudaStream_t stream) = 0;
};

using StrategyPtr = std::unique_ptr<StepStrategy>;

StrategyPtr make_global_queuing(const Context& context, const StepLoad& load, LaunchShape shape);
StrategyPtr make_block_queuing(const Context& context, const StepLoad& load, LaunchShape shape);
StrategyPtr make_scan(const Context& context, const StepLoad& load, const StepTuning& tuning);
StrategyPtr make_balanced(const Context& context, NodeId nodes, const StepLoad& load,
                          const StepTuning& tuning);

}  // namespace bfs::cuda
