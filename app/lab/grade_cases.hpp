#pragma once

#include <string>
#include <vector>

#include "bfs/circuit.hpp"
#include "lab/verify.hpp"

namespace bfs::app {

/// A small circuit that is built to expose one mistake, and to forgive others where it can.
struct GradeCase {
  std::string name;
  Circuit circuit;
  std::string mistake;
  std::vector<FaultKind> symptoms;  ///< of that mistake, besides a crash or a hang

  /// This case's mistake if the faults fit it, and otherwise the usual cause of such faults.
  [[nodiscard]] std::string likely_mistake(const Faults& faults) const;
};

/// From the simplest to the hardest.
std::vector<GradeCase> grade_cases();

}  // namespace bfs::app
