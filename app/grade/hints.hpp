// Hints at the usual mistakes. A mistake is named only if the outputs are those that it would
// cause, and a similar mistake would not cause them too.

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
