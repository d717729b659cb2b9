#pragma once

#include <string>
#include <vector>

#include "bfs/circuit.hpp"
#include "lab/verify.hpp"

namespace bfs::app {

/// A small circuit that is built to expose one mistake, and to forgive others where it can.
struct GradeCase {
  std::string name;
  std::string about;
  Circuit circuit;
  std::string mistake;
  std::vector<FaultKind> symptoms;  ///< of that mistake
};

/// From the simplest to the hardest.
std::vector<GradeCase> grade_cases();

}  // namespace bfs::app
