#include "grade/grade.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "grade/remarks.hpp"

namespace bfs::app {
namespace {

RunRules with_shape(RunRules rules, const std::optional<LaunchShape>& shape) {
  using std::to_string;
  if (shape) {
    rules.paths.insert(rules.paths.begin(), {to_string(shape->blocks), to_string(shape->block_size),
                                             to_string(shape->queue_capacity)});
  }
  return rules;
}

Diagnosis no_gpu_diagnosis(const std::vector<Attempt>& attempts) {
  Diagnosis diagnosis{"it found no GPU"};
  for (const Attempt& run : attempts) {
    if (!run.passed()) diagnosis.cases.push_back(&run);
  }
  return diagnosis;
}

void add_sanitizer_report(Grade& grade, const SanitizerReport& report) {
  grade.sanitizer = report;
  if (!report.finding.empty()) {
    grade.diagnoses.push_back({fmt::format("compute-sanitizer's {} found in {}: {}", report.tool,
                                           report.test, report.finding)});
  }
  if (!report.obstacle.empty()) {
    grade.remarks.push_back(fmt::format("compute-sanitizer could not check it{}{}: {}",
                                        report.test.empty() ? "" : " in ", report.test,
                                        report.obstacle));
  }
}

}  // namespace

std::optional<bool> Exam::matches_solution(const Attempt& run) const {
  return data && run.test->name == kDataCase ? data->matches_solution(run.verdict) : std::nullopt;
}

std::ptrdiff_t Grade::passed_cases() const {
  return std::ranges::count_if(attempts, &Attempt::passed);
}

std::ptrdiff_t Grade::right_cases() const {
  return std::ranges::count_if(attempts, &Attempt::has_right_outputs);
}

double Grade::ms() const {
  double total = 0;
  for (const Attempt& run : attempts) total += run.process.ms;
  return total;
}

Grade grade_program(Runner& runner, const Exam& exam, const std::optional<LaunchShape>& shape,
                    const std::string& keep,
                    const std::function<void(const Attempt&)>& after_case) {
  const RunRules rules = with_shape(exam.rules, shape);
  Grade grade;
  grade.shape = shape;
  for (const GradeCase& test : exam.cases) {
    Attempt run = runner.run(test, rules);
    for (unsigned i = 1; i < exam.repeat && run.passed(); ++i) run = runner.run(test, rules);
    if (!run.passed() && !keep.empty())
      run.kept = runner.keep(test, std::filesystem::path(keep) / test.name);
    after_case(run);
    grade.attempts.push_back(std::move(run));
  }

  grade.remarks = path_remarks(grade.attempts, rules);
  if (found_no_gpu(grade.attempts, runner, rules)) {
    grade.diagnoses = {no_gpu_diagnosis(grade.attempts)};
    if (exam.sanitize) add_sanitizer_report(grade, {"", "", "", "there is no GPU", ""});
    return grade;
  }
  Evidence evidence(runner, rules, grade.attempts);
  grade.diagnoses = diagnose(
      grade.attempts, misses_an_input(grade.attempts) ? std::vector<Hint>() : find_hints(evidence));
  std::ranges::move(failure_remarks(grade.attempts, runner, rules),
                    std::back_inserter(grade.remarks));
  if (exam.sanitize) add_sanitizer_report(grade, sanitize(grade.attempts, runner, rules, keep));
  return grade;
}

}  // namespace bfs::app
