// One run of a program on one case.

#pragma once

#include <string>
#include <vector>

#include "lab/grade_cases.hpp"
#include "lab/subprocess.hpp"

namespace bfs::app {

struct RunRules {
  /// What follows the program's own words: names of the six files, and numbers.
  std::vector<std::string> paths{"input1", "input2",     "input3",
                                 "input4", "nodeOutput", "nextLevelNodes"};
  bool exact = false;
  double timeout_seconds = 10;
};

/// How a program ended and what it wrote are judged apart.
struct Attempt {
  [[nodiscard]] bool has_right_outputs() const { return missing.empty() && verdict.faults.empty(); }
  [[nodiscard]] bool passed() const { return process.failure.empty() && has_right_outputs(); }

  const GradeCase* test = nullptr;
  ProcessResult process;
  std::string missing;  ///< the outputs that it did not write
  Verdict verdict;      ///< if it wrote both
  std::string kept;
};

/// Runs it in a fresh folder, which is copied to `keep` after a failure unless that is empty.
/// Throws InputError if the program cannot be started.
Attempt attempt(const std::vector<std::string>& program, const GradeCase& test,
                const RunRules& rules, const std::string& keep);

}  // namespace bfs::app
