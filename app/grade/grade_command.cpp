// bfs grade: judges anyone's program, or those of a class.

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <memory>

#include "base/integers.hpp"
#include "bfs/error.hpp"
#include "common/options.hpp"
#include "common/printing.hpp"
#include "grade/data_report.hpp"
#include "grade/text_report.hpp"
#include "io/graph/file_names.hpp"
#include "lab/commands.hpp"
#include "lab/fault_report.hpp"
#include "lab/handout.hpp"

namespace bfs::app {
namespace {

struct GradeArguments {
  std::vector<std::string> words;
  std::vector<std::string> cases;
  RunRules rules;
  unsigned repeat = 1;
  std::string keep;
  std::optional<std::string> data;
  std::optional<std::string> output;
  bool is_class = false;
  bool shapes = false;
  bool sanitize = false;
  bool json = false;
};

std::vector<GradeCase> chosen_cases(const std::vector<std::string>& names,
                                    const std::optional<CourseData>& data) {
  std::vector<std::string> known = grade_case_names();
  if (data) known.emplace_back(kDataCase);
  for (const std::string& name : names) {
    if (std::ranges::count(known, name) != 0) continue;
    if (name == kDataCase) throw InputError("the case 'data' needs --data FOLDER");
    throw InputError(
        fmt::format("there is no case '{}'; they are: {}", name, fmt::join(known, ", ")));
  }
  std::vector<GradeCase> cases;
  for (const std::string& name : known) {
    if (names.empty() || std::ranges::count(names, name) != 0)
      cases.push_back(data && name == kDataCase ? data->test : grade_case(name));
  }
  return cases;
}

Exam prepare_exam(const GradeArguments& arguments) {
  const auto is_number = [](const std::string& word) { return parse_count(word).has_value(); };
  if (arguments.shapes && std::ranges::any_of(arguments.rules.paths, is_number))
    throw InputError("--shapes puts its own three numbers first, so --paths may hold none");
  if (arguments.sanitize) require_sanitizer();
  std::optional<CourseData> data;
  if (arguments.data) data = read_course_data(*arguments.data);
  return {chosen_cases(arguments.cases, data), data, arguments.rules, arguments.repeat,
          arguments.sanitize};
}

/// Grades programs, and gathers the text, the CSV and the JSON as it goes.
class Gradebook {
 public:
  Gradebook(const GradeArguments& arguments, const Exam& exam, bool prints)
      : arguments_(&arguments), exam_(&exam), prints_(prints) {}

  void grade_all() {
    const std::vector<std::string>& words = arguments_->words;
    const bool is_class = arguments_->is_class;
    if (prints_ && (is_class || arguments_->shapes))
      table_.emplace(*exam_, is_class ? words : std::vector<std::string>(), arguments_->shapes);
    if (is_class) {
      grade_class();
    } else {
      document.update(grade_command(words, words, arguments_->keep));
    }
    if (table_) table_->print_legend();
  }

  std::string csv = kGradeCsvHeading;
  Json document = json_document("grade");
  std::string failure;  ///< empty if all passed

 private:
  void grade_class() {
    const std::vector<std::string>& names = arguments_->words;
    std::size_t failed = 0;
    for (std::size_t i = 0; i < names.size(); ++i) {
      // A bare name that a shell's * gave is a file here.
      const bool is_here =
          names[i].find('/') == std::string::npos && std::filesystem::is_regular_file(names[i]);
      const Json json = grade_command({is_here ? "./" + names[i] : names[i]}, {names[i]},
                                      keep_in(arguments_->keep, std::to_string(i + 1)));
      document["programs"].push_back(json);
      failed += json["passed"] == true ? 0 : 1;
    }
    document["passed"] = failed == 0;
    failure =
        failed == 0 ? "" : fmt::format("{} of {} programs failed a case", failed, names.size());
  }

  Json grade_command(const std::vector<std::string>& command, const std::vector<std::string>& shown,
                     const std::string& keep) {
    const std::string name = fmt::format("{}", fmt::join(shown, " "));
    Runner runner(command);
    Json json{{"command", shown}, {"passed", true}};
    if (!arguments_->shapes) {
      json.update(grade_json(grade_row(runner, name, std::nullopt, keep), *exam_));
      return json;
    }
    const std::vector<LaunchShape> shapes = handout_block_shapes();
    std::size_t failed = 0;
    for (const LaunchShape& shape : shapes) {
      const std::string folder =
          fmt::format("{}-{}-{}", shape.blocks, shape.block_size, shape.queue_capacity);
      const Grade grade = grade_row(runner, name, shape, keep_in(keep, folder));
      json["shapes"].push_back(grade_json(grade, *exam_));
      failed += grade.passed() ? 0 : 1;
    }
    json["passed"] = failed == 0;
    failure = failed == 0 ? "" : fmt::format("{} of {} shapes failed", failed, shapes.size());
    return json;
  }

  Grade grade_row(Runner& runner, const std::string& name, const std::optional<LaunchShape>& shape,
                  const std::string& keep) {
    const bool prints_cases = prints_ && !table_;
    Grade grade;
    try {
      grade = grade_program(runner, *exam_, shape, keep, [&](const Attempt& run) {
        if (prints_cases) print_attempt(run, *exam_);
      });
    } catch (const InputError& error) {
      if (!arguments_->is_class) throw;
      grade.shape = shape;
      grade.diagnoses.push_back({error.what()});  // the rest of the class goes on
    }
    csv += grade_csv_row(name, grade, *exam_);
    if (table_) table_->print_row(name, grade);
    const std::ptrdiff_t cases = std::ssize(exam_->cases);
    const std::ptrdiff_t failed = cases - grade.passed_cases();
    if (prints_cases) {
      if (failed == 0) fmt::print("all {} cases passed\n", cases);
      print_diagnoses(grade);
      print_notes(grade);
    }
    if (!grade.passed()) {
      failure = failed == 0 ? "compute-sanitizer found a fault"
                            : fmt::format("{} of {} cases failed; {} had the right outputs", failed,
                                          cases, grade.right_cases());
    }
    return grade;
  }

  static std::string keep_in(const std::string& keep, const std::string& folder) {
    return keep.empty() ? "" : keep + "/" + folder;
  }

  const GradeArguments* arguments_;
  const Exam* exam_;
  bool prints_;
  std::optional<GradeTable> table_;
};

void grade(const GradeArguments& arguments) {
  const Exam exam = prepare_exam(arguments);
  std::optional<OutputFile> output;
  if (arguments.output) {
    io::require_fitting_name(*arguments.output, "CSV");
    output.emplace(*arguments.output).require_distinct_from(arguments.words, "a program");
    if (exam.data) output->require_distinct_from(exam.data->files, "an input");
  }
  const bool is_stdout_taken = output && output->is_standard_output();
  if (is_stdout_taken && arguments.json)
    throw InputError("--json and the CSV cannot share standard output");
  const auto warnings = exam.data ? exam.data->warnings : std::vector<std::string>();
  for (const std::string& warning : warnings) fmt::print(stderr, "bfs: {}\n", printable(warning));

  Gradebook book(arguments, exam, !arguments.json && !is_stdout_taken);
  book.grade_all();
  if (output) {
    output->write(book.csv);
    output->commit();
  }
  book.document["warnings"] = warnings;
  if (arguments.json) print_json(book.document);
  if (!book.failure.empty()) throw CheckFailed(book.failure);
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
  add_optional(command, "--data", arguments->data,
               "Add the case 'data': this folder's input1.raw to input4.raw, and its solution")
      ->type_name("FOLDER");
  command.add_flag("--shapes", arguments->shapes,
                   "Run the lab's 8 block shapes, as three numbers before the paths");
  command.add_flag("--sanitize", arguments->sanitize,
                   "Also run it under compute-sanitizer, and give the first finding");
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
      "Examples:\n  bfs grade --repeat 5 -- ./block_queuing 35 64 32\n"
      "  bfs grade --shapes --data lab3 -- ./block_queuing\n"
      "  bfs grade --class --output marks.csv -- groups/*/sequential");
  command.callback([arguments] { grade(*arguments); });
}

}  // namespace bfs::app
