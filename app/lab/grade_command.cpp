// bfs grade: judges anyone's program, or those of a class.

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <memory>

#include "bfs/error.hpp"
#include "common/gpu.hpp"
#include "common/json_output.hpp"
#include "common/options.hpp"
#include "common/printing.hpp"
#include "io/graph/delimited_row.hpp"
#include "io/graph/formats.hpp"
#include "lab/commands.hpp"
#include "lab/diagnosis.hpp"
#include "lab/fault_report.hpp"
#include "lab/generate_circuit.hpp"

namespace bfs::app {
namespace {

struct GradeArguments {
  std::vector<std::string> words;
  std::vector<std::string> cases;
  RunRules rules;
  unsigned repeat = 1;
  std::string keep;
  std::optional<std::string> output;
  bool is_class = false;
  bool json = false;
};

/// One program's results. The diagnoses point into the attempts.
struct Grade {
  [[nodiscard]] std::ptrdiff_t passed() const {
    return std::ranges::count_if(attempts, &Attempt::passed);
  }
  [[nodiscard]] std::ptrdiff_t right() const {
    return std::ranges::count_if(attempts, &Attempt::has_right_outputs);
  }
  [[nodiscard]] double ms() const {
    double total = 0;
    for (const Attempt& run : attempts) total += run.process.ms;
    return total;
  }
  [[nodiscard]] std::string first_finding() const {
    return diagnoses.empty() ? "" : diagnoses.front().finding;
  }

  std::vector<std::string> program;
  std::vector<Attempt> attempts{};
  std::vector<Diagnosis> diagnoses{};
};

void print_attempt(const Attempt& run) {
  std::string outputs = run.has_right_outputs() ? "right outputs" : "wrong outputs";
  if (!run.missing.empty()) outputs = "no " + run.missing;
  const std::string& failure = run.process.failure;
  fmt::print("{}\n", run.passed() ? "pass  " + run.test->name
                                  : fmt::format("FAIL  {:<16}{}{}{}", run.test->name, outputs,
                                                failure.empty() ? "" : "; ", failure));
  std::fflush(stdout);
}

void print_diagnoses(const Grade& grade) {
  for (const Diagnosis& diagnosis : grade.diagnoses) {
    const Attempt& first = *diagnosis.cases.front();
    const std::size_t others = diagnosis.cases.size() - 1;
    fmt::print("\nIn {} ({}){}: {}\n", first.test->name, first.test->about,
               others == 0 ? "" : fmt::format(" and {} more", others), diagnosis.finding);
    if (diagnosis.is_of_outputs) {
      print_faults(first.verdict.faults, "  ");
    } else if (const std::string said = last_words(first.process); !said.empty()) {
      fmt::print("  it printed: {}\n", said);
    }
    if (!diagnosis.likely_mistake.empty()) fmt::print("  likely: {}\n", diagnosis.likely_mistake);
    if (!first.kept.empty()) fmt::print("  kept in {}\n", first.kept);
  }
}

/// A program that fails whatever has other sizes, and passes the course's, has fixed them.
void try_course_sizes(Grade& grade, const RunRules& rules) {
  constexpr std::size_t kTellingCases = 6;
  const auto is_explained = [](const Diagnosis& one) { return !one.likely_mistake.empty(); };
  if (grade.attempts.size() < kTellingCases || grade.right() > 1 ||
      std::ranges::any_of(grade.diagnoses, is_explained))
    return;
  const GradeCase course{"course", "", course_circuit(1), "", {}};
  if (attempt(grade.program, course, rules, "").has_right_outputs()) {
    grade.diagnoses.front().likely_mistake =
        std::string(kFixedSizes) + ". It is right on a circuit of those sizes";
  }
}

Grade grade_program(const std::vector<std::string>& program, const std::vector<GradeCase>& cases,
                    const GradeArguments& arguments, const std::string& keep) {
  Grade grade{program};
  try {
    for (const GradeCase& test : cases) {
      Attempt run = attempt(program, test, arguments.rules, keep);
      for (unsigned i = 1; i < arguments.repeat && run.passed(); ++i)
        run = attempt(program, test, arguments.rules, keep);
      if (!arguments.json && !arguments.is_class && arguments.output != "-") print_attempt(run);
      grade.attempts.push_back(std::move(run));
    }
  } catch (const InputError& error) {
    if (!arguments.is_class) throw;
    return {program, {}, {{error.what(), {}}}};  // the rest of the class goes on
  }
  grade.diagnoses = diagnose(grade.attempts, [] { return !find_gpu(); });
  try_course_sizes(grade, arguments.rules);
  return grade;
}

Json or_null(const std::string& text) { return text.empty() ? Json() : Json(text); }

Json attempt_json(const Attempt& run, const std::vector<Diagnosis>& diagnoses) {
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
  std::string mistake;
  for (const Diagnosis& one : diagnoses) {
    if (mistake.empty() && std::ranges::count(one.cases, &run) != 0) mistake = one.likely_mistake;
  }
  return {{"name", run.test->name},
          {"passed", run.passed()},
          {"right_outputs", run.has_right_outputs()},
          {"failure", or_null(run.process.failure)},
          {"faults", faults},
          {"likely_mistake", or_null(mistake)},
          {"ms", run.process.ms},
          {"kept", or_null(run.kept)}};
}

Json grade_json(const Grade& grade) {
  Json json{{"command", grade.program},
            {"passed", grade.diagnoses.empty()},
            {"cases", Json::array()},
            {"diagnoses", Json::array()}};
  for (const Attempt& run : grade.attempts)
    json["cases"].push_back(attempt_json(run, grade.diagnoses));
  for (const Diagnosis& one : grade.diagnoses) {
    std::vector<std::string> names(one.cases.size());
    std::ranges::transform(one.cases, names.begin(),
                           [](const Attempt* run) { return run->test->name; });
    json["diagnoses"].push_back(
        {{"finding", one.finding},
         {"cases", names},
         {"printed", or_null(names.empty() ? "" : last_words(one.cases.front()->process))},
         {"likely_mistake", or_null(one.likely_mistake)}});
  }
  return json;
}

std::string csv_row(const Grade& grade, std::size_t cases) {
  const auto text = [](std::string field) {
    std::ranges::replace_if(field, [](char c) { return c == '\n' || c == '\r'; }, ' ');
    return io::quoted_field(io::guarded_name(field));
  };
  return fmt::format("{},{},{},{},{:.3f},{},{}\n",
                     text(fmt::format("{}", fmt::join(grade.program, " "))), grade.passed(),
                     grade.right(), cases, grade.ms() / 1000, text(grade.first_finding()),
                     text(grade.diagnoses.empty() ? "" : grade.diagnoses.front().likely_mistake));
}

std::vector<GradeCase> chosen_cases(const std::vector<std::string>& names) {
  std::vector<GradeCase> cases = grade_cases();
  std::vector<std::string> known(cases.size());
  std::ranges::transform(cases, known.begin(), &GradeCase::name);
  for (const std::string& name : names) {
    if (std::ranges::count(known, name) == 0) {
      throw InputError(
          fmt::format("there is no case '{}'; they are: {}", name, fmt::join(known, ", ")));
    }
  }
  std::erase_if(cases, [&](const auto& test) {
    return !names.empty() && std::ranges::count(names, test.name) == 0;
  });
  return cases;
}

/// Both add their CSV rows and JSON fields, and return what failed, or nothing.
std::string grade_one(const GradeArguments& arguments, const std::vector<GradeCase>& cases,
                      bool prints, std::string& csv, Json& document) {
  const Grade grade = grade_program(arguments.words, cases, arguments, arguments.keep);
  csv += csv_row(grade, cases.size());
  document.update(grade_json(grade));
  if (prints) print_diagnoses(grade);
  if (!grade.diagnoses.empty()) {
    return fmt::format("{} of {} cases failed; {} had the right outputs",
                       std::ssize(cases) - grade.passed(), cases.size(), grade.right());
  }
  if (prints) fmt::print("all {} cases passed\n", cases.size());
  return "";
}

std::string grade_class(const GradeArguments& arguments, const std::vector<GradeCase>& cases,
                        bool prints, std::string& csv, Json& document) {
  const std::size_t width =
      std::max<std::size_t>(7, std::ranges::max(arguments.words, {}, &std::string::size).size());
  const auto print_row = [&](const auto& program, const auto& passed, const auto& right,
                             const auto& time, const auto& finding) {
    if (prints)
      fmt::print("{:<{}}  {:>7}  {:>13}  {:>8}  {}\n", program, width, passed, right, time,
                 finding);
    std::fflush(stdout);
  };
  print_row("program", "passed", "right outputs", "time", "first finding");
  std::size_t failed = 0;
  for (std::size_t i = 0; i < arguments.words.size(); ++i) {
    const std::string& name = arguments.words[i];
    const std::string keep =
        arguments.keep.empty() ? "" : fmt::format("{}/{}", arguments.keep, i + 1);
    // A bare name that a shell's * gave is a file here.
    const bool is_here =
        name.find('/') == std::string::npos && std::filesystem::is_regular_file(name);
    Grade grade = grade_program({is_here ? "./" + name : name}, cases, arguments, keep);
    grade.program = {name};
    print_row(printable(name), fmt::format("{}/{}", grade.passed(), cases.size()), grade.right(),
              format_time(grade.ms()), printable(grade.first_finding()));
    csv += csv_row(grade, cases.size());
    document["programs"].push_back(grade_json(grade));
    failed += grade.diagnoses.empty() ? 0 : 1;
  }
  document["passed"] = failed == 0;
  return failed == 0
             ? ""
             : fmt::format("{} of {} programs failed a case", failed, arguments.words.size());
}

void grade(const GradeArguments& arguments) {
  const std::vector<GradeCase> cases = chosen_cases(arguments.cases);
  std::optional<OutputFile> output;
  if (arguments.output) {
    io::require_fitting_name(*arguments.output, "CSV");
    output.emplace(*arguments.output).require_distinct_from(arguments.words, "a program");
  }
  const bool is_stdout_taken = output && output->is_standard_output();
  if (is_stdout_taken && arguments.json)
    throw InputError("--json and the CSV cannot share standard output");
  std::string csv = "program,passed,right_outputs,cases,seconds,finding,likely_mistake\n";
  Json document = json_document("grade");
  const std::string failure = (arguments.is_class ? grade_class : grade_one)(
      arguments, cases, !arguments.json && !is_stdout_taken, csv, document);
  if (output) {
    output->write(csv);
    output->commit();
  }
  if (arguments.json) print_json(document);
  if (!failure.empty()) throw CheckFailed(failure);
}

void add_paths_option(CLI::App& command, RunRules& rules) {
  const auto check = [known = rules.paths](const std::string& word) {
    const bool is_known =
        std::ranges::count(known, word) != 0 || parse_count(word) || word == "none";
    return is_known ? ""
                    : fmt::format("expected numbers and some of {}, or none; found {}",
                                  fmt::join(known, ","), quote(word));
  };
  command
      .add_option(
          "--paths", rules.paths,
          "What the program takes (default: input1,input2,input3,input4,nodeOutput,nextLevelNodes)")
      ->delimiter(',')
      ->allow_extra_args(false)
      ->check(check)
      ->type_name("LIST");
}

}  // namespace

void add_grade_command(CLI::App& app) {
  constexpr unsigned kMostRepeats = 1'000'000;
  constexpr double kDaySeconds = 86'400;
  const auto arguments = std::make_shared<GradeArguments>();
  CLI::App& command =
      *app.add_subcommand("grade", "Run a program on circuits that expose the usual mistakes");
  command
      .add_option("PROGRAM", arguments->words,
                  "After --: the program and its arguments; the six paths follow them")
      ->required()
      ->type_name("");
  command.add_flag("--class", arguments->is_class,
                   "Each word is a program of its own; print a table");
  add_paths_option(command, arguments->rules);
  add_exact_flag(command, arguments->rules.exact);
  add_number(command, "--repeat", arguments->repeat, 1, kMostRepeats,
             "Runs of each case, to catch races (default: 1)");
  command
      .add_option("--timeout", arguments->rules.timeout_seconds,
                  "Seconds for each run (default: 10)")
      ->check(CLI::Range(0.001, kDaySeconds).description(""))
      ->type_name("S");
  command.add_option("--case", arguments->cases, "Run only this case")
      ->allow_extra_args(false)
      ->type_name("NAME");
  command.add_option("--keep", arguments->keep, "Keep each failing case's files here")
      ->type_name("FOLDER");
  add_optional(command, "--output", arguments->output, "Write a CSV row for each program")
      ->type_name("FILE");
  command.add_flag("--json", arguments->json, "Print JSON");
  command.footer(
      "Examples:\n  bfs grade --repeat 5 -- ./block_queuing 35 64 32\n  bfs grade --class --output "
      "marks.csv -- groups/*/sequential");
  command.callback([arguments] { grade(*arguments); });
}

}  // namespace bfs::app
