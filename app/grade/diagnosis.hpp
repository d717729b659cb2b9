// Works out the few faults that explain all of a program's failed runs.

#pragma once

#include <span>

#include "grade/hints.hpp"
#include "grade/runner.hpp"

namespace bfs::app {

struct Diagnosis {
  std::string finding;                  ///< what was seen
  std::vector<const Attempt*> cases{};  ///< where, simplest first
  bool is_of_outputs = false;           ///< or else of how the program ended
  std::vector<Hint> hints{};
};

/// Whether a program failed for want of a GPU. It must never have found a node. Then either it
/// said so, or it looks for the CUDA driver and this machine has no card.
bool found_no_gpu(std::span<const Attempt> attempts, Runner& runner, const RunRules& rules);

/// Failures that look alike share a diagnosis, and each hint goes to that of the run that shows it.
std::vector<Diagnosis> diagnose(std::span<const Attempt> attempts, const std::vector<Hint>& hints);

/// The end of what a program printed, on one line.
std::string last_words(const ProcessResult& process);

/// It opened no input and wrote no result, and spoke of its usage or arguments.
bool printed_usage(const Attempt& run);

}  // namespace bfs::app
