#include "grade/runner.hpp"

#include <algorithm>

#include "bfs/error.hpp"
#include "grade/result_names.hpp"
#include "lab/lab_files.hpp"

namespace bfs::app {
namespace {

namespace fs = std::filesystem;

/// A program that ignores its arguments chooses a name of its own. Empty if there is no such file.
fs::path find_result(std::vector<fs::path> files, const fs::path& asked, const char* word) {
  std::erase_if(files, [&](const fs::path& file) {
    return !is_named(file, word) || fs::file_size(file) == 0;
  });
  if (std::ranges::count(files, asked) != 0) return asked;
  const auto same_name = std::ranges::find(files, asked.filename(), &fs::path::filename);
  if (same_name != files.end()) return *same_name;
  return files.size() == 1 ? files.front() : "";
}

bool looks_like_result(const fs::path& file) {
  try {
    read_lab_column(file);
    return true;
  } catch (const InputError&) {
    return false;
  }
}

}  // namespace

Runner::Runner(std::vector<std::string> program)
    : program_(std::move(program)), workspace_(program_) {}

Attempt Runner::run(const GradeCase& test, const RunRules& rules) {
  const fs::path& folder = workspace_.current();
  workspace_.reset();
  fs::create_directory(tool_folder());
  fs::create_directory(given_folder());
  write_circuit(test.circuit, circuit_files_in(given_folder()));
  std::vector<std::pair<int, int>> tickets;
  for (const char* name : kInputNames) {
    const fs::path nearby = folder / given(name).filename();
    fs::remove_all(nearby);
    fs::copy_file(given(name), nearby);
    tickets.emplace_back(watch_.watch(given(name)), watch_.watch(nearby));
  }

  std::vector<std::string> variables = rules.variables;
  variables.insert(variables.end(), {"PWD=" + folder.string(), "OLDPWD=" + folder.string()});
  Attempt run;
  run.test = &test;
  run.process = run_process(command_line(rules), rules.timeout_seconds,
                            workspace_.root() / "log.txt", folder, variables);
  DeferredInterrupt::stop_if_interrupted();
  for (std::size_t i = 0; i < tickets.size(); ++i) {
    if (watch_.was_opened(tickets[i].first)) run.paths.opened.emplace_back(kInputNames.at(i));
    if (watch_.was_opened(tickets[i].second))
      run.paths.opened_nearby.emplace_back(kInputNames.at(i));
  }
  judge(run, rules);
  return run;
}

std::string Runner::keep(const GradeCase& test, const fs::path& wanted) const {
  fs::create_directories(wanted.parent_path());
  fs::path kept = wanted;
  for (int number = 2; fs::exists(fs::symlink_status(kept)); ++number)
    kept = wanted.string() + "-" + std::to_string(number);
  fs::create_directory(kept);
  write_circuit(test.circuit, circuit_files_in(kept));  // the program may have changed them
  for (const fs::path& file : written_files())
    fs::copy_file(file, kept / file.filename(), fs::copy_options::skip_existing);
  return kept;
}

fs::path Runner::given(const std::string& name) const { return given_folder() / (name + ".raw"); }

std::vector<std::string> Runner::command_line(const RunRules& rules) const {
  std::vector<std::string> words = rules.tool;
  words.insert(words.end(), program_.begin(), program_.end());
  for (const std::string& word : rules.paths) {
    const bool is_file =
        std::ranges::count(kInputNames, word) + std::ranges::count(kOutputNames, word) != 0;
    if (word != "none") words.push_back(is_file ? given(word).string() : word);
  }
  return words;
}

/// Those at the given paths and the log come first. The inputs are left out.
std::vector<fs::path> Runner::written_files() const {
  std::vector<fs::path> files = workspace_.written_files();
  std::erase_if(files, [](const fs::path& file) {
    return file.extension() == ".raw" && std::ranges::count(kInputNames, file.stem().string()) != 0;
  });
  std::ranges::sort(files, {}, [](const fs::path& file) {
    return std::pair(std::distance(file.begin(), file.end()), file);
  });
  return files;
}

void Runner::judge(Attempt& run, const RunRules& rules) const {
  constexpr std::array kWords{kOutputsWord, kNextLevelWord};
  const std::vector<fs::path> files = written_files();
  const auto note_misplaced = [&](const fs::path& file) {
    const bool is_beside_given = file.parent_path() == given_folder();
    run.paths.misplaced.push_back(is_beside_given ? file.filename()
                                                  : file.lexically_relative(workspace_.current()));
  };
  std::array<fs::path, 2> results;
  for (std::size_t i = 0; i < results.size(); ++i) {
    const fs::path asked = given(kOutputNames.at(i));
    results.at(i) = find_result(files, asked, kWords.at(i));
    const bool was_asked = std::ranges::count(rules.paths, kOutputNames.at(i)) != 0;
    if (was_asked && !results.at(i).empty() && results.at(i) != asked)
      note_misplaced(results.at(i));
  }
  if (results[0].empty() && results[1].empty()) {
    run.missing = "output";
    for (const fs::path& file : files) {
      if (file.parent_path() != workspace_.root() && looks_like_result(file)) note_misplaced(file);
    }
    return;
  }
  for (std::size_t i = 0; i < results.size(); ++i) {
    if (!results.at(i).empty()) continue;
    // An empty level with no count line is an empty file. After a crash that means nothing.
    results.at(i) = given(kOutputNames.at(i));
    if (!run.process.failure.empty() || std::ranges::count(files, results.at(i)) == 0)
      run.missing = kOutputNames.at(i);
  }
  if (run.missing.empty())
    run.verdict = verify_step(run.test->circuit, results[0], results[1], rules.exact);
}

}  // namespace bfs::app
