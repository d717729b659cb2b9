// Runs a program under NVIDIA's compute-sanitizer.

#pragma once

#include <span>
#include <string>

#include "grade/runner.hpp"

namespace bfs::app {

/// With neither a finding nor an obstacle, the program is clean.
struct SanitizerReport {
  std::string tool;      ///< memcheck, synccheck or racecheck
  std::string test;      ///< the case that the finding or obstacle is from
  std::string finding;   ///< the first that it printed
  std::string obstacle;  ///< why it could not check the program
  std::string kept;
};

/// Throws InputError if the tool cannot be run.
void require_sanitizer();

/// Repeats a few of the attempts under each tool, until one has a finding. That run's files
/// go to a folder in `keep`, unless that is empty.
SanitizerReport sanitize(std::span<const Attempt> attempts, Runner& runner, const RunRules& rules,
                         const std::string& keep);

}  // namespace bfs::app
