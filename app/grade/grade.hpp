// Grades one program.

#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "bfs/step.hpp"
#include "grade/course_data.hpp"
#include "grade/diagnosis.hpp"
#include "grade/sanitizer.hpp"

namespace bfs::app {

/// What every program is put through.
struct Exam {
  std::vector<GradeCase> cases;
  std::optional<CourseData> data;
  RunRules rules;
  unsigned repeat = 1;
  bool sanitize = false;

  /// Nothing unless the run was on the course's data, and there is a solution.
  [[nodiscard]] std::optional<bool> matches_solution(const Attempt& run) const;
};

/// The diagnoses point into the attempts, so it can be moved and not copied.
struct Grade {
  Grade() = default;
  Grade(Grade&&) = default;
  Grade& operator=(Grade&&) = default;

  [[nodiscard]] bool passed() const { return diagnoses.empty(); }
  [[nodiscard]] std::ptrdiff_t passed_cases() const;
  [[nodiscard]] std::ptrdiff_t right_cases() const;
  [[nodiscard]] double ms() const;

  std::optional<LaunchShape> shape;
  std::vector<Attempt> attempts;
  std::vector<Diagnosis> diagnoses;  ///< the sanitizer's finding is the last
  std::vector<std::string> remarks;
  std::optional<SanitizerReport> sanitizer;
};

/// A shape's three numbers go before the paths. Failing cases go to folders in `keep`, unless that
/// is empty. Throws InputError if the program cannot be started.
Grade grade_program(Runner& runner, const Exam& exam, const std::optional<LaunchShape>& shape,
                    const std::string& keep, const std::function<void(const Attempt&)>& after_case);

}  // namespace bfs::app
