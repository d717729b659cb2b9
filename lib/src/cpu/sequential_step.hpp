#pragma once

#include "bfs/step.hpp"

namespace bfs::cpu {

/// The plain loop that defines a step's result. The circuit must be valid.
StepResult sequential_step(const Circuit& circuit);

}  // namespace bfs::cpu
