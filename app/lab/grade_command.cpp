// bfs grade: judges anyone's program.

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <memory>

#include "bfs/error.hpp"
#include "common/json_output.hpp"
#include "common/printing.hpp"
#include "lab/commands.hpp"
#include "lab/fault_report.hpp"
#include "lab/grade_cases.hpp"
#include "lab/lab_arguments.hpp"
#include "lab/subprocess.hpp"

namespace bfs::app {
namespace {

struct GradeArguments {
  std::vector<std::string> program;
  std::vector<std::string> cases;
  bool exact = false;
  unsigned repeat = 1;
  double timeout_seconds = 10;
  std::string keep;
  bool json = false;
};

struct Attempt {
  ProcessResult process;
  Faults faults;
  std::string kept;

  [[nodiscard]] bool passed() const { return process.failure.empty() && faults.empty(); }
};

/// A fresh folder each time: an earlier run's outputs must not pass for this one's.
Attempt attempt(const GradeCase& test, const GradeArguments& arguments) {
  namespace fs = std::filesystem;
  const TemporaryFolder folder;
  const LabPaths paths = LabPaths::in(folder.path());
  write_circuit(test.circuit, paths.inputs);
  Attempt result;
  result.process = run_process(paths.after(arguments.program), arguments.timeout_seconds,
                               folder.path() / "log.txt");
  if (result.process.failure.empty()) {
    result.faults = verify_step(test.circuit, paths.outputs, paths.next_level, arguments.exact);
  }
  if (result.passed() || arguments.keep.empty()) return result;

  result.kept = fs::path(arguments.keep) / test.name;
  const LabPaths kept = LabPaths::in(result.kept);
  fs::create_directories(result.kept);
  fs::remove(kept.outputs);
  fs::remove(kept.next_level);
  fs::copy(folder.path(), result.kept, fs::copy_options::overwrite_existing);
  write_circuit(test.circuit, kept.inputs);  // the program may have changed them
  return result;
}

void print_attempt(const GradeCase& test, const Attempt& result) {
  constexpr std::size_t kShownOutput = 200;
  fmt::print("{}  {}\n", result.passed() ? "pass" : "FAIL", test.name);
  if (!result.process.failure.empty()) {
    std::string_view said = result.process.output;
    said = said.substr(0, said.find_last_not_of(" \r\n") + 1);
    said.remove_prefix(said.size() - std::min(said.size(), kShownOutput));
    fmt::print("      {}{}{}\n", result.process.failure,
               said.empty() ? "" : ", after printing: ", printable(said));
  }
  print_faults(result.faults, "      ");
  if (!result.passed()) fmt::print("      likely: {}\n", test.likely_mistake(result.faults));
  if (!result.kept.empty()) fmt::print("      kept in {}\n", result.kept);
  std::fflush(stdout);
}

Json attempt_json(const GradeCase& test, const Attempt& result) {
  const auto or_null = [](const std::string& text) { return text.empty() ? Json() : Json(text); };
  Json faults = Json::array();
  for (const auto& [kind, fault] : result.faults) {
    faults.push_back(
        {{"kind", fault_name(kind)}, {"count", fault.count}, {"examples", fault.examples}});
  }
  return {{"name", test.name},
          {"passed", result.passed()},
          {"failure", or_null(result.process.failure)},
          {"faults", faults},
          {"likely_mistake", or_null(result.passed() ? "" : test.likely_mistake(result.faults))},
          {"kept", or_null(result.kept)}};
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

void grade(const GradeArguments& arguments) {
  const std::vector<GradeCase> cases = chosen_cases(arguments.cases);
  Json document = json_document("grade");
  document["command"] = arguments.program;
  std::size_t failed = 0;
  for (const GradeCase& test : cases) {
    Attempt result;
    for (unsigned run = 0; run < arguments.repeat && result.passed(); ++run)
      result = attempt(test, arguments);
    failed += result.passed() ? 0 : 1;
    document["cases"].push_back(attempt_json(test, result));
    if (!arguments.json) print_attempt(test, result);
  }
  document["passed"] = failed == 0;
  if (arguments.json) print_json(document);
  if (failed != 0) {
    throw CheckFailed(
        fmt::format("{} of {} cases failed; mend the first, since one mistake can fail many",
                    failed, cases.size()));
  }
  if (!arguments.json) fmt::print("all {} cases passed\n", cases.size());
}

}  // namespace

void add_grade_command(CLI::App& app) {
  constexpr unsigned kMostRepeats = 1'000'000;
  constexpr double kDaySeconds = 86'400;
  const auto arguments = std::make_shared<GradeArguments>();
  CLI::App& command =
      *app.add_subcommand("grade", "Run a program on circuits that expose the usual mistakes");
  command
      .add_option("PROGRAM", arguments->program,
                  "After --: the program and its arguments; the six paths follow them")
      ->required()
      ->type_name("");
  add_exact_flag(command, arguments->exact);
  add_number(command, "--repeat", arguments->repeat, 1, kMostRepeats,
             "Runs of each case, to catch races (default: 1)");
  command.add_option("--timeout", arguments->timeout_seconds, "Seconds for each run (default: 10)")
      ->check(CLI::Range(0.001, kDaySeconds).description(""))
      ->type_name("S");
  command.add_option("--case", arguments->cases, "Run only this case")
      ->allow_extra_args(false)
      ->type_name("NAME");
  command.add_option("--keep", arguments->keep, "Keep each failing case's files here")
      ->type_name("FOLDER");
  command.add_flag("--json", arguments->json, "Print JSON");
  command.footer("Example:\n  bfs grade --repeat 5 -- ./block_queuing 35 64 32");
  command.callback([arguments] { grade(*arguments); });
}

}  // namespace bfs::app
