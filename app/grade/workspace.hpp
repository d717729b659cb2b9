// A private copy of the user's files for a program to run in.

#pragma once

#include <array>
#include <cstdint>
#include <filesystem>
#include <map>
#include <string>
#include <vector>

#include "grade/copy_plan.hpp"
#include "lab/subprocess.hpp"

namespace bfs::app {

/// Each copy lies at its original's whole path below a temporary folder, and a link leads to the
/// copy of its target. So relative paths mean what they did, and none leads to the user's files.
class Workspace {
 public:
  explicit Workspace(const std::vector<std::string>& command);
  Workspace(const Workspace&) = delete;
  Workspace& operator=(const Workspace&) = delete;
  ~Workspace();

  /// Undoes whatever was written anywhere in the workspace. It copies only what it must.
  void reset();

  /// The regular files that were made or changed since reset().
  [[nodiscard]] std::vector<std::filesystem::path> written_files() const;

  [[nodiscard]] const std::filesystem::path& root() const { return root_.path(); }
  /// The copy of the current folder.
  [[nodiscard]] const std::filesystem::path& current() const { return current_; }
  [[nodiscard]] const std::vector<std::filesystem::path>& left_out() const {
    return plan_.left_out;
  }

 private:
  using Stamp = std::array<std::int64_t, 5>;

  static Stamp stamp_of(const std::filesystem::path& path);
  [[nodiscard]] std::filesystem::path copy_of(const std::filesystem::path& original) const;
  [[nodiscard]] std::vector<std::filesystem::path> changes() const;
  void copy(const std::filesystem::path& original, std::filesystem::file_type type);

  CopyPlan plan_;
  DeferredInterrupt interrupt_;  // until the folder is gone
  TemporaryFolder root_;
  std::filesystem::path top_;  // stands for /
  std::filesystem::path current_;
  std::map<std::string, Stamp> stamps_;  // of the copies, as they were made
};

}  // namespace bfs::app
