// Runs one program on one case at a time.

#pragma once

#include <array>
#include <filesystem>
#include <string>
#include <vector>

#include "grade/cases.hpp"
#include "grade/open_watch.hpp"
#include "grade/workspace.hpp"
#include "lab/subprocess.hpp"
#include "lab/verify.hpp"

namespace bfs::app {

inline constexpr std::array kInputNames{"input1", "input2", "input3", "input4"};
inline constexpr std::array kOutputNames{"nodeOutput", "nextLevelNodes"};

struct RunRules {
  /// What follows the program's own words: names of the six files, and numbers.
  std::vector<std::string> paths{"input1", "input2",     "input3",
                                 "input4", "nodeOutput", "nextLevelNodes"};
  bool exact = false;
  double timeout_seconds = 10;
  std::vector<std::string> tool{};       ///< goes before the program
  std::vector<std::string> variables{};  ///< NAME=value
};

/// What a program did with the paths on its command line.
struct PathUse {
  std::vector<std::string> opened;         ///< the inputs that it opened at their given paths
  std::vector<std::string> opened_nearby;  ///< those that it opened in its own folder
  std::vector<std::string> misplaced;      ///< results that it wrote elsewhere than it was told
};

/// How a program ended and what it wrote are judged apart.
struct Attempt {
  [[nodiscard]] bool has_right_outputs() const { return missing.empty() && verdict.faults.empty(); }
  [[nodiscard]] bool passed() const { return process.failure.empty() && has_right_outputs(); }

  const GradeCase* test = nullptr;
  ProcessResult process;
  std::string missing;  ///< the outputs that it did not write
  Verdict verdict;      ///< if it wrote both
  PathUse paths;
  std::string kept;
};

/// The paths that a program is given lead to a folder apart. The folder that it runs in has the
/// inputs too, so that one which ignores its command line can be both graded and noticed.
class Runner {
 public:
  explicit Runner(std::vector<std::string> program);

  /// Throws InputError if the program cannot be started.
  Attempt run(const GradeCase& test, const RunRules& rules);

  /// Copies the last run's inputs, and what it wrote, to a new folder: `wanted`, or if that exists
  /// the first free one of wanted-2, wanted-3 and so on. Returns that folder.
  [[nodiscard]] std::string keep(const GradeCase& test, const std::filesystem::path& wanted) const;

  /// Where a tool may write. It is emptied before each run.
  [[nodiscard]] std::filesystem::path tool_folder() const { return workspace_.root() / "tool"; }

  [[nodiscard]] const std::vector<std::string>& program() const { return program_; }
  [[nodiscard]] const Workspace& workspace() const { return workspace_; }

 private:
  [[nodiscard]] std::filesystem::path given_folder() const { return workspace_.root() / "case"; }
  [[nodiscard]] std::filesystem::path given(const std::string& name) const;
  [[nodiscard]] std::vector<std::string> command_line(const RunRules& rules) const;
  [[nodiscard]] std::vector<std::filesystem::path> written_files() const;
  void judge(Attempt& run, const RunRules& rules) const;

  std::vector<std::string> program_;
  Workspace workspace_;
  OpenWatch watch_;
};

}  // namespace bfs::app
