// The pieces that the step benchmarks share.

#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "bfs/step.hpp"
#include "common/json_output.hpp"

namespace bfs::app {

/// A strategy in one launch shape.
struct LabRun {
  std::string command;
  Strategy strategy;
  LaunchShape shape{};

  [[nodiscard]] StepOptions options() const { return {strategy, Device::gpu, shape}; }

  /// The command line that runs it, up to the six paths.
  [[nodiscard]] std::vector<std::string> command_line() const;
};

/// Times a run with the data resident. Throws CheckFailed if its result is not `expected`.
Json measure_lab_run(const Circuit& circuit, const LabRun& run, const StepResult& expected,
                     unsigned runs);

/// Times the whole process, on the input files in `folder`. Throws CheckFailed in the same way.
Json time_program(const LabRun& run, const std::filesystem::path& folder,
                  const StepResult& expected, unsigned runs);

Json spread_json(const std::vector<double>& ms);

}  // namespace bfs::app
