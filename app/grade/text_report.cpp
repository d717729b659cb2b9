#include "grade/text_report.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "common/printing.hpp"
#include "lab/fault_report.hpp"

namespace bfs::app {
namespace {

constexpr const char* kSanitizerIsClean = "compute-sanitizer found nothing";

bool is_sanitizer_clean(const Grade& grade) {
  return grade.sanitizer && grade.sanitizer->finding.empty() && grade.sanitizer->obstacle.empty();
}

std::string lines_below_row(const Grade& grade) {
  std::string lines;
  for (const Diagnosis& diagnosis : grade.diagnoses) {
    lines += fmt::format("  {}\n", printable(finding_with_cases(diagnosis)));
    for (const Hint& hint : diagnosis.hints) lines += fmt::format("    likely: {}\n", hint.text);
  }
  for (const std::string& remark : grade.remarks) lines += fmt::format("  note: {}\n", remark);
  if (is_sanitizer_clean(grade)) lines += fmt::format("  {}\n", kSanitizerIsClean);
  return lines;
}

bool grades_data(const Exam& exam) { return exam.cases.back().name == kDataCase; }

}  // namespace

void print_attempt(const Attempt& run, const Exam& exam) {
  const std::optional<bool> matches = exam.matches_solution(run);
  std::string about;
  if (!run.passed()) {
    about = run.has_right_outputs() ? "right outputs" : "wrong outputs";
    if (!run.missing.empty()) about = "no " + run.missing;
    if (!run.process.failure.empty()) about += "; " + run.process.failure;
    if (matches && !*matches) about += "; not those of the solution files";
  } else if (matches) {
    about = *matches ? "the same as the solution files"
                     : "differs from the solution files only where several parents may win";
  }
  fmt::print("{}  {:<{}}{}\n", run.passed() ? "pass" : "FAIL", run.test->name,
             about.empty() ? 0 : 16, about);
  std::fflush(stdout);
}

void print_diagnoses(const Grade& grade) {
  for (const Diagnosis& diagnosis : grade.diagnoses) {
    if (diagnosis.cases.empty()) {
      fmt::print("\n{}\n", diagnosis.finding);
      continue;
    }
    const Attempt& first = *diagnosis.cases.front();
    const std::size_t others = diagnosis.cases.size() - 1;
    fmt::print("\nIn {} ({}){}: {}\n", first.test->name, first.test->about,
               others == 0 ? "" : fmt::format(" and {} more", others), diagnosis.finding);
    if (diagnosis.is_of_outputs) {
      print_faults(first.verdict.faults, "  ");
    } else if (const std::string said = last_words(first.process); !said.empty()) {
      fmt::print("  it printed: {}\n", said);
    }
    for (const Hint& hint : diagnosis.hints) fmt::print("  likely: {}\n", hint.text);
    if (!first.kept.empty()) fmt::print("  kept in {}\n", first.kept);
  }
  if (grade.sanitizer && !grade.sanitizer->kept.empty())
    fmt::print("  kept in {}\n", grade.sanitizer->kept);
}

void print_notes(const Grade& grade) {
  if (is_sanitizer_clean(grade)) fmt::print("{}\n", kSanitizerIsClean);
  if (!grade.remarks.empty()) fmt::print("\n");
  for (const std::string& remark : grade.remarks) fmt::print("Note: {}\n", remark);
}

std::string finding_with_cases(const Diagnosis& diagnosis) {
  constexpr std::size_t kMostNames = 3;
  const std::size_t count = diagnosis.cases.size();
  if (count == 0) return diagnosis.finding;
  std::vector<std::string> names(count > kMostNames ? 1 : count);
  for (std::size_t i = 0; i < names.size(); ++i) names[i] = diagnosis.cases[i]->test->name;
  return fmt::format("{} ({}{})", diagnosis.finding, fmt::join(names, ", "),
                     count > kMostNames ? fmt::format(" and {} more", count - 1) : "");
}

GradeTable::GradeTable(const Exam& exam, const std::vector<std::string>& programs, bool has_shapes)
    : exam_(&exam) {
  constexpr std::size_t kNarrowest = 7;
  const Cells heading{programs.empty() ? "" : "program",
                      has_shapes ? "numBlock" : "",
                      has_shapes ? "blockSize" : "",
                      has_shapes ? "sharedQueueSize" : "",
                      "passed",
                      "right outputs",
                      "time",
                      grades_data(exam) ? "on data" : ""};
  std::ranges::transform(heading, widths_.begin(), [&](const std::string& title) {
    return title.empty() ? 0 : std::max(title.size(), +kNarrowest);
  });
  for (const std::string& name : programs)
    widths_[0] = std::max(widths_[0], printable(name).size());
  print_cells(heading, "verdict");
}

void GradeTable::print_row(const std::string& program, const Grade& grade) {
  using std::to_string;
  const LaunchShape shape = grade.shape.value_or(LaunchShape());
  print_cells({printable(program), to_string(shape.blocks), to_string(shape.block_size),
               to_string(shape.queue_capacity),
               fmt::format("{}/{}", grade.passed_cases(), exam_->cases.size()),
               to_string(grade.right_cases()), format_time(grade.ms()),
               grade.attempts.empty() ? "" : format_time(grade.attempts.back().process.ms)},
              grade.passed() ? "pass" : "FAIL");
  std::pair<std::string, std::string> row{program, lines_below_row(grade)};
  const bool is_repeat = grade.shape && row == last_ && !row.second.empty();
  fmt::print("{}", is_repeat ? "  as above\n" : row.second);
  std::fflush(stdout);
  last_ = std::move(row);
}

void GradeTable::print_legend() const {
  fmt::print(
      "\nA time is that of the whole process, with its start and its files, summed over the "
      "cases{}.\n",
      grades_data(*exam_) ? ";\n\"on data\" is the part that the case from --data took" : "");
}

void GradeTable::print_cells(const Cells& cells, const char* verdict) const {
  if (widths_[0] != 0) fmt::print("{:<{}}  ", cells[0], widths_[0]);
  for (std::size_t i = 1; i < cells.size(); ++i) {
    if (widths_.at(i) != 0) fmt::print("{:>{}}  ", cells.at(i), widths_.at(i));
  }
  fmt::print("{}\n", verdict);
}

}  // namespace bfs::app
