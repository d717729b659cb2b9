#pragma once

#include <string>
#include <vector>

namespace bfs::app {

/// The lab's forms of the command line. Empty if this is not the name of one of its programs.
std::string lab_usage(const std::string& program);

/// The arguments for `bfs` that a command line stands for. Under the name of one of the lab's
/// programs they are rewritten; under any other they stay. Throws InputError.
std::vector<std::string> bfs_arguments(const std::string& program,
                                       std::vector<std::string> arguments);

}  // namespace bfs::app
