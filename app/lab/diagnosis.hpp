// From a program's failed runs to their few causes. A mistake is named only if the outputs show it.

#pragma once

#include <span>

#include "lab/grade_run.hpp"

namespace bfs::app {

struct Diagnosis {
  std::string finding;                ///< what was seen
  std::vector<const Attempt*> cases;  ///< where, simplest first
  bool is_of_outputs = false;         ///< or else of how the program ended
  std::string likely_mistake{};       ///< may be empty
};

/// `lacks_gpu` is asked only if a kernel that never ran would explain the outputs.
std::vector<Diagnosis> diagnose(std::span<const Attempt> attempts, bool (*lacks_gpu)());

/// The end of what a program printed, on one line.
std::string last_words(const ProcessResult& process);

inline constexpr const char* kFixedSizes =
    "sizes that are fixed to the course's data; take each from its file's first line";

}  // namespace bfs::app
