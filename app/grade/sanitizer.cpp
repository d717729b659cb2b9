#include "grade/sanitizer.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <fstream>

#include "base/escape.hpp"
#include "bfs/error.hpp"
#include "grade/course_data.hpp"
#include "grade/diagnosis.hpp"

namespace bfs::app {
namespace {

constexpr const char* kSanitizer = "compute-sanitizer";
constexpr double kSlowdown = 10;

struct ToolCases {
  const char* tool;
  std::vector<std::string> cases;
};

/// The tool's own cases, and the first that the program failed. Failing those, the first of all.
std::vector<const GradeCase*> cases_for(const ToolCases& tool, std::span<const Attempt> attempts) {
  const auto first_failed = std::ranges::find_if_not(attempts, &Attempt::passed);
  std::vector<const GradeCase*> cases;
  for (auto run = attempts.begin(); run != attempts.end(); ++run) {
    const bool is_wanted =
        run == first_failed || std::ranges::count(tool.cases, run->test->name) != 0;
    if (is_wanted && !run->process.timed_out) cases.push_back(run->test);
  }
  if (cases.empty() && !attempts.front().process.timed_out) cases.push_back(attempts.front().test);
  return cases;
}

bool holds(const std::string& text, const char* part) {
  return text.find(part) != std::string::npos;
}

/// Each message of the log on one line, without its backtrace. A message's later lines are
/// indented.
std::vector<std::string> log_messages(const std::filesystem::path& log) {
  constexpr std::string_view kPrefix = "========= ";
  constexpr int kShownLines = 4;
  std::vector<std::string> messages;
  std::ifstream file(log);
  int lines = 0;
  for (std::string line; std::getline(file, line);) {
    const std::size_t start = line.find_first_not_of(' ', kPrefix.size());
    if (!line.starts_with(kPrefix) || start == std::string::npos) continue;
    if (start == kPrefix.size()) {
      messages.push_back(line.substr(start));
      lines = 1;
    } else if (holds(line, "backtrace") || holds(line, " Frame:")) {
      lines = kShownLines;
    } else if (!messages.empty() && lines++ < kShownLines) {
      messages.back() += " " + line.substr(start);
    }
  }
  std::erase_if(messages, [](const std::string& message) {
    return message == "COMPUTE-SANITIZER" || holds(message, "SUMMARY");
  });
  return messages;
}

/// The tool's own troubles are errors and warnings too, as are the races that it reports.
bool is_finding(const std::string& message) {
  if (holds(message, "Race reported") || holds(message, "hazard")) return true;
  const auto starts = [&](const char* start) { return message.starts_with(start); };
  const auto has = [&](const char* part) { return holds(message, part); };
  return std::ranges::none_of(std::array{"Error", "Warning", "Target application", "Internal"},
                              starts) &&
         std::ranges::none_of(std::array{"NoDevice", "NO_DEVICE", "InsufficientDriver"}, has);
}

void read_log(const std::filesystem::path& log, const ProcessResult& process,
              SanitizerReport& report) {
  const std::vector<std::string> messages = log_messages(log);
  const auto mentions = [&](const char* part) {
    return std::ranges::any_of(messages, [&](const auto& one) { return holds(one, part); });
  };
  // An exit status that is not 0 is known already, and does not stop the tool.
  const bool has_checked = messages.empty() || holds(messages.front(), "returned an error");
  if (!messages.empty() && is_finding(messages.front())) {
    report.finding = printable(messages.front());
  } else if (process.timed_out) {
    report.obstacle = "it " + process.failure;
  } else if (mentions("before first instrumented API call")) {
    report.obstacle = "no CUDA call of the program reached a GPU";
  } else if (mentions("didn't terminate successfully")) {
    report.obstacle = "the program crashed";
  } else if (!std::filesystem::exists(log)) {
    report.obstacle = "it wrote no report, and printed: " + last_words(process);
  } else if (!has_checked) {
    report.obstacle = printable(messages.front());
  }
}

}  // namespace

void require_sanitizer() {
  constexpr double kTimeoutSeconds = 60;
  const TemporaryFolder folder;
  try {
    run_process({kSanitizer, "--version"}, kTimeoutSeconds, folder.path() / "log");
  } catch (const InputError& error) {
    throw InputError(fmt::format(
        "--sanitize: {}. It comes with the CUDA toolkit; put that toolkit's bin folder on the PATH",
        error.what()));
  }
}

SanitizerReport sanitize(std::span<const Attempt> attempts, Runner& runner, const RunRules& rules,
                         const std::string& keep) {
  const std::array<ToolCases, 3> tools{
      {{"memcheck", {"few-finds", "overflow", "large-frontier", "high-ids", kDataCase}},
       {"synccheck", {"uneven-rows"}},
       {"racecheck", {"uneven-rows", "prime-frontier"}}}};
  const std::filesystem::path log = runner.tool_folder() / "sanitizer.txt";
  RunRules watched = rules;
  watched.timeout_seconds *= kSlowdown;
  SanitizerReport first_obstacle;
  bool has_run = false;
  for (const ToolCases& tool : tools) {
    watched.tool = {kSanitizer, "--tool",     tool.tool, "--target-processes",
                    "all",      "--log-file", log};
    for (const GradeCase* test : cases_for(tool, attempts)) {
      SanitizerReport report{tool.tool, test->name, "", "", ""};
      const ProcessResult process = runner.run(*test, watched).process;
      has_run = true;
      read_log(log, process, report);
      if (!report.finding.empty() && !keep.empty())
        report.kept = runner.keep(*test, fmt::format("{}/{}-{}", keep, test->name, tool.tool));
      if (!report.finding.empty() || process.timed_out) return report;
      if (first_obstacle.obstacle.empty() && !report.obstacle.empty()) first_obstacle = report;
    }
  }
  if (!has_run) first_obstacle.obstacle = "the program timed out even without it";
  return first_obstacle;
}

}  // namespace bfs::app
