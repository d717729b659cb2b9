#pragma once

#include "grade/runner.hpp"

namespace bfs::app {

inline constexpr const char* kDriverLibrary = "libcuda.so.1";

/// Asks the driver itself, since a bfs that was built without CUDA can grade CUDA programs.
bool machine_has_gpu();

/// Runs the program once with the loader's trace on, which sees through scripts. A program that
/// nvcc built, but that makes no CUDA call, does not look.
bool looks_for_driver(const GradeCase& test, Runner& runner, RunRules rules);

}  // namespace bfs::app
