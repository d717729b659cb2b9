// Grades as a person reads them.

#pragma once

#include <string>
#include <vector>

#include "grade/grade.hpp"

namespace bfs::app {

/// One line for a case.
void print_attempt(const Attempt& run, const Exam& exam);

/// Each diagnosis with its examples and hints.
void print_diagnoses(const Grade& grade);

/// Its remarks, and that the sanitizer found nothing.
void print_notes(const Grade& grade);

/// The finding and the cases that have it.
std::string finding_with_cases(const Diagnosis& diagnosis);

/// A row for each program of a class, each shape, or each of both. Findings go below their row.
class GradeTable {
 public:
  /// Prints the heading. With no `programs` there is no column for them.
  GradeTable(const Exam& exam, const std::vector<std::string>& programs, bool has_shapes);

  void print_row(const std::string& program, const Grade& grade);

  /// Says what the times are.
  void print_legend() const;

 private:
  using Cells = std::array<std::string, 8>;

  void print_cells(const Cells& cells, const char* verdict) const;

  const Exam* exam_;
  std::array<std::size_t, 8> widths_{};       // 0 for a column that is left out
  std::pair<std::string, std::string> last_;  // the program and findings of the row before
};

}  // namespace bfs::app
