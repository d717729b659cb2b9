// The further measurements behind the report's discussion. All need a GPU.

#pragma once

#include "common/json_output.hpp"
#include "lab/lab_arguments.hpp"

namespace bfs::app {

/// Global queuing against block queues of several sizes, on the lab's circuit and on a large one.
Json study_queues(const Circuit& circuit, unsigned runs);

/// The CPU against the GPU, as a step and as a whole program, on circuits of growing size.
Json study_sizes(unsigned runs, unsigned program_runs);

/// Nsight Compute's readings for a few launches. Throws Error if it cannot give them.
Json study_profiles(const LabPaths& paths);

}  // namespace bfs::app
