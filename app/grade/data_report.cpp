#include "grade/data_report.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "grade/text_report.hpp"
#include "io/graph/delimited_row.hpp"

namespace bfs::app {
namespace {

Json or_null(const std::string& text) { return text.empty() ? Json() : Json(text); }

std::string first_of(const std::vector<std::string>& texts) {
  return texts.empty() ? "" : texts.front();
}

std::vector<std::string> hint_texts(const Diagnosis& diagnosis) {
  std::vector<std::string> texts(diagnosis.hints.size());
  std::ranges::transform(diagnosis.hints, texts.begin(), &Hint::text);
  return texts;
}

/// The hint that this run shows, or else the first of a diagnosis that it has.
std::string mistake_in(const Attempt& run, const Grade& grade) {
  std::string shared;
  for (const Diagnosis& one : grade.diagnoses) {
    const auto own = std::ranges::find(one.hints, &run, &Hint::shown_by);
    if (own != one.hints.end()) return own->text;
    if (shared.empty() && std::ranges::count(one.cases, &run) != 0)
      shared = first_of(hint_texts(one));
  }
  return shared;
}

Json attempt_json(const Attempt& run, const Grade& grade, const Exam& exam) {
  Json faults = Json::array();
  for (const auto& [kind, fault] : run.verdict.faults) {
    faults.push_back(
        {{"kind", fault_name(kind)}, {"count", fault.count}, {"examples", fault.examples}});
  }
  if (!run.missing.empty() && run.process.failure.empty()) {
    faults.push_back({{"kind", fault_name(FaultKind::unreadable)},
                      {"count", 1},
                      {"examples", {"there is no " + run.missing + " file"}}});
  }
  const std::optional<bool> matches = exam.matches_solution(run);
  return {{"name", run.test->name},
          {"passed", run.passed()},
          {"right_outputs", run.has_right_outputs()},
          {"failure", or_null(run.process.failure)},
          {"faults", faults},
          {"likely_mistake", or_null(mistake_in(run, grade))},
          {"ms", run.process.ms},
          {"kept", or_null(run.kept)},
          {"matches_solution", matches ? Json(*matches) : Json()}};
}

Json diagnosis_json(const Diagnosis& one) {
  std::vector<std::string> names(one.cases.size());
  std::ranges::transform(one.cases, names.begin(),
                         [](const Attempt* run) { return run->test->name; });
  return {{"finding", one.finding},
          {"cases", names},
          {"printed", or_null(names.empty() ? "" : last_words(one.cases.front()->process))},
          {"likely_mistake", or_null(first_of(hint_texts(one)))},
          {"likely_mistakes", hint_texts(one)}};
}

Json sanitizer_json(const SanitizerReport& report) {
  return {{"finding", or_null(report.finding)},
          {"obstacle", or_null(report.obstacle)},
          {"tool", or_null(report.tool)},
          {"case", or_null(report.test)},
          {"kept", or_null(report.kept)}};
}

/// A spreadsheet must not take it for a formula, or for several cells.
std::string csv_text(std::string field) {
  std::ranges::replace_if(field, [](char c) { return c == '\n' || c == '\r'; }, ' ');
  return io::quoted_field(io::guarded_name(field));
}

std::string csv_list(const std::vector<std::string>& texts) {
  return csv_text(fmt::format("{}", fmt::join(texts, " | ")));
}

}  // namespace

std::string grade_csv_row(const std::string& program, const Grade& grade, const Exam& exam) {
  std::vector<std::string> findings;
  std::vector<std::string> hints;
  for (const Diagnosis& one : grade.diagnoses) {
    findings.push_back(finding_with_cases(one));
    std::ranges::move(hint_texts(one), std::back_inserter(hints));
  }
  const Diagnosis first = grade.passed() ? Diagnosis() : grade.diagnoses.front();
  const std::optional<LaunchShape>& shape = grade.shape;
  return fmt::format(
      "{},{},{},{},{:.3f},{},{},{},{},{},{}\n", csv_text(program), grade.passed_cases(),
      grade.right_cases(), exam.cases.size(), grade.ms() / 1000, csv_text(first.finding),
      csv_text(first_of(hint_texts(first))), csv_list(findings), csv_list(hints),
      csv_list(grade.remarks),
      shape ? fmt::format("{},{},{}", shape->blocks, shape->block_size, shape->queue_capacity)
            : ",,");
}

Json grade_json(const Grade& grade, const Exam& exam) {
  Json json;
  if (grade.shape) {
    json = {{"blocks", grade.shape->blocks},
            {"block_size", grade.shape->block_size},
            {"queue_capacity", grade.shape->queue_capacity}};
  }
  json["passed"] = grade.passed();
  json["cases"] = Json::array();
  for (const Attempt& run : grade.attempts) json["cases"].push_back(attempt_json(run, grade, exam));
  json["diagnoses"] = Json::array();
  for (const Diagnosis& one : grade.diagnoses) json["diagnoses"].push_back(diagnosis_json(one));
  json["remarks"] = grade.remarks;
  json["sanitizer"] = grade.sanitizer ? sanitizer_json(*grade.sanitizer) : Json();
  return json;
}

}  // namespace bfs::app
