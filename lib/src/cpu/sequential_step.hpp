#pragma once

#include "bfs/step.hpp"
#include "core/step_engine.hpp"

namespace bfs::cpu {

/// The plain loop that defines a step's result. The circuit must be valid.
StepResult sequential_step(const Circuit& circuit);

std::unique_ptr<StepEngine> make_step_engine(const Circuit& circuit);

}  // namespace bfs::cpu
