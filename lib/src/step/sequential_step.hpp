#pragma once

#include "step/step_engine.hpp"

namespace bfs::cpu {

/// The plain loop that defines a step's result. The circuit must be valid.
std::unique_ptr<StepEngine> make_step_engine(const Circuit& circuit, Levels levels);

}  // namespace bfs::cpu
