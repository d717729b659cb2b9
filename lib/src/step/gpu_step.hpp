// What plain C++ sees of the GPU strategies.

#pragma once

#include <memory>

#include "gpu/context.hpp"
#include "step/step_engine.hpp"

namespace bfs::cuda {

/// Sizes at which the strategies change their ways. Tests shrink them to reach every path with
/// small circuits; 0 means "choose for the card".
struct StepTuning {
  NodeId window_nodes = 0;
  unsigned rows_per_warp = 0;
  unsigned hub_degree = 256;
  unsigned scan_batch_edges = 1U << 28;
};

/// The circuit must be valid. Levels::all needs Strategy::fastest.
std::unique_ptr<StepEngine> make_step_engine(const Context& context, const Circuit& circuit,
                                             const StepOptions& options, Levels levels,
                                             const StepTuning& tuning = {});

}  // namespace bfs::cuda
