// Chooses which of the user's files to copy for a graded program, within limits that keep the
// copying quick.

#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <vector>

namespace bfs::app {

struct CopyPlan {
  /// By absolute path, with no link above the last part. A folder comes before what it holds.
  std::map<std::filesystem::path, std::filesystem::file_type> entries;
  std::vector<std::filesystem::path> left_out;  ///< for want of room, the nearest first
};

/// First what the command and its scripts name, then what lies beside that and in the current
/// folder, the nearest first. Old results are never taken: they could pass for new ones.
CopyPlan plan_copies(const std::vector<std::string>& command);

}  // namespace bfs::app
