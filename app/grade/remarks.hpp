// What an instructor should know about a program, though it fails no case.

#pragma once

#include <span>
#include <string>
#include <vector>

#include "grade/runner.hpp"

namespace bfs::app {

/// About paths on its command line that it ignores or was not given.
std::vector<std::string> path_remarks(std::span<const Attempt> attempts, const RunRules& rules);

/// If it never wrote its outputs: that it opened no input, and what was not copied for it.
std::vector<std::string> failure_remarks(std::span<const Attempt> attempts, const Runner& runner,
                                         const RunRules& rules);

/// Whether it never opened some input of the cases. Its outputs are then about other data.
bool misses_an_input(std::span<const Attempt> attempts);

}  // namespace bfs::app
