// What the rest of the library sees of the GPU. Plain C++: no_cuda.cpp stands in without nvcc.

#pragma once

#include "bfs/step.hpp"
#include "bfs/tools/step_benchmark.hpp"

namespace bfs::cuda {

/// Sizes at which the strategies change their ways. Tests shrink them to reach every path with
/// small circuits; 0 means "choose for the card".
struct StepTuning {
  NodeId window_nodes = 0;
  unsigned rows_per_warp = 0;
  unsigned hub_degree = 256;
  unsigned scan_batch_edges = 1U << 28;
};

/// The circuit must be valid, and the strategy one for the GPU.
tools::StepSamples sample_step(const Circuit& circuit, const StepOptions& options, unsigned runs,
                               const StepTuning& tuning = {});

tools::StepSamples sample_textbook_step(const Circuit& circuit, LaunchShape shape, unsigned runs);

}  // namespace bfs::cuda
