// Names a mistake only if the outputs are what it predicts, and not what its look-alikes predict.

#pragma once

#include <string>
#include <vector>

#include "grade/evidence.hpp"

namespace bfs::app {

struct Hint {
  std::string text;
  const Attempt* shown_by;  ///< a graded run that failed
};

/// It may run the program on more circuits.
std::vector<Hint> find_hints(Evidence& evidence);

/// Whether a file has one of the lengths of the course's data, though this circuit is smaller.
bool has_course_length(const Attempt& run);

}  // namespace bfs::app
