#pragma once

#include <functional>
#include <string>

#include "bfs/step.hpp"
#include "cuda/backend.hpp"
#include "cuda/step/claim.cuh"

namespace bfs::cuda {

/// A strategy made ready for one circuit. Its functions own its scratch memory, so that a launch
/// allocates nothing.
struct StepPlan {
  LaunchShape shape;
  std::function<void()> launch;
  std::function<void()> reset_scratch = [] {};
};

/// Throws InputError if a launch option is more than the card allows.
void require_at_most(unsigned value, unsigned limit, const std::string& what);

/// Fills in what the user left open for a kernel with a thread per frontier node, and refuses
/// what the card does not allow.
LaunchShape complete_shape(LaunchShape shape, std::size_t frontier_size);

StepPlan plan_global_queue(const CircuitView& view, LaunchShape shape);
StepPlan plan_block_queue(const CircuitView& view, LaunchShape shape);
StepPlan plan_scan(const CircuitView& view, const Circuit& circuit, const StepTuning& tuning);
StepPlan plan_balanced(const CircuitView& view, const Circuit& circuit, const StepTuning& tuning);

}  // namespace bfs::cuda
