#pragma once

#include <vector>

#include "bfs/step.hpp"

namespace bfs::tools {

struct StepSamples {
  std::vector<double> ms;  ///< one for each timed run
  StepResult result;       ///< of the last run
};

/// Times `runs` steps with the data resident, after a warm-up. The state is restored, untimed,
/// before each.
StepSamples sample_step(const Circuit& circuit, const StepOptions& options, unsigned runs);

/// The same for the usual atomicExch kernel. It is a baseline only: where a node has several
/// parents, its outputs differ from the sequential program's.
StepSamples sample_textbook_step(const Circuit& circuit, LaunchShape shape, unsigned runs);

/// Fills in the blocks and threads that `shape` leaves open: a thread for each frontier node.
LaunchShape with_default_grid(LaunchShape shape, std::size_t frontier_size);

/// How many blocks of this shape a multiprocessor holds at once: of block queuing if the shape has
/// a queue, and otherwise of global queuing.
unsigned blocks_per_multiprocessor(LaunchShape shape);

/// How many of block queuing's finds do not fit their block's queue, if each node is found by its
/// earliest parent.
EdgeCount overflowing_finds(const Circuit& circuit, LaunchShape shape);

/// The number of edges that a step reads.
EdgeCount frontier_edges(const Circuit& circuit);

}  // namespace bfs::tools
