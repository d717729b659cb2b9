// The test case that comes with the lab.

#pragma once

#include <optional>
#include <string>
#include <vector>

#include "grade/cases.hpp"
#include "lab/verify.hpp"

namespace bfs::app {

inline constexpr const char* kDataCase = "data";

struct CourseData {
  /// Nothing if there is no solution to compare with, or no result.
  [[nodiscard]] std::optional<bool> matches_solution(const Verdict& verdict) const;

  GradeCase test;
  std::vector<std::string> files;      ///< all that were read
  std::vector<std::string> warnings;   ///< about solution files that are wrong, and so left out
  std::optional<Column> outputs;       ///< of the solution
  std::optional<Column> sorted_level;  ///< likewise
};

/// Reads input1.raw to input4.raw, and any solution files, such as sol_nodeOutput.raw and
/// sol_nextLevelNodes.raw. Throws InputError.
CourseData read_course_data(const std::string& folder);

}  // namespace bfs::app
