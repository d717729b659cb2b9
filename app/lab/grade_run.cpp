#include "lab/grade_run.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <fstream>
#include <map>

#include "bfs/error.hpp"
#include "io/fields.hpp"
#include "lab/lab_arguments.hpp"

namespace bfs::app {
namespace {

namespace fs = std::filesystem;

constexpr const char* kOutputsWord = "nodeoutput";
constexpr const char* kNextLevelWord = "nextlevel";
constexpr const char* kLogName = "log.txt";

bool is_named(const fs::path& file, const char* word) {
  std::string name = io::lowercase(file.filename().string());
  std::erase_if(name, [](char c) { return c == '_' || c == '-'; });
  return name.find(word) != std::string::npos;
}

/// A program, script or folder may be called next_level too. Then the command mentions it, and it
/// does not start with a count.
bool is_old_result(const fs::path& file, const std::vector<std::string>& program) {
  if (!is_named(file, kOutputsWord) && !is_named(file, kNextLevelWord)) return false;
  const auto mentions = [&](const std::string& word) {
    return word.find(file.filename()) != std::string::npos;
  };
  return std::ranges::none_of(program, mentions) || std::isdigit(std::ifstream(file).peek()) != 0;
}

/// Links all that is here into the case's folder, so that relative commands work there. Old results
/// are left out: they could pass for new ones, or be overwritten.
void mirror_current_folder(const fs::path& folder, const std::vector<std::string>& program) {
  std::error_code ignored;
  for (const fs::directory_entry& entry : fs::directory_iterator(fs::current_path(), ignored)) {
    const fs::path name = entry.path().filename();
    if (name != kLogName && !is_old_result(entry, program))
      fs::create_symlink(entry, folder / name, ignored);
  }
}

std::vector<std::string> command_line(std::vector<std::string> words, const RunRules& rules,
                                      const LabPaths& paths) {
  for (std::string& word : words) {
    if (std::error_code ignored; word.starts_with("../") && fs::exists(word, ignored))
      word = fs::absolute(word);
  }
  const std::map<std::string, std::string> files{
      {"input1", paths.inputs.offsets}, {"input2", paths.inputs.neighbors},
      {"input3", paths.inputs.nodes},   {"input4", paths.inputs.frontier},
      {"nodeOutput", paths.outputs},    {"nextLevelNodes", paths.next_level}};
  for (const std::string& word : rules.paths) {
    if (word != "none") words.push_back(files.contains(word) ? files.at(word) : word);
  }
  return words;
}

std::vector<fs::path> own_files(const fs::path& folder) {
  std::vector<fs::path> files;
  for (const fs::directory_entry& entry : fs::directory_iterator(folder)) {
    if (!entry.is_symlink() && entry.is_regular_file()) files.push_back(entry);
  }
  return files;
}

/// A program that ignores its arguments chooses a name of its own. Empty if there is no such file.
std::string find_result(const fs::path& asked, const char* word) {
  std::vector<fs::path> files = own_files(asked.parent_path());
  std::erase_if(files, [&](const fs::path& file) {
    return !is_named(file, word) || fs::file_size(file) == 0;
  });
  if (std::ranges::count(files, asked) != 0) return asked;
  return files.size() == 1 ? files.front() : "";
}

void keep_files(const fs::path& folder, const GradeCase& test, const fs::path& kept) {
  const LabPaths paths = LabPaths::in(kept);
  fs::create_directories(kept);
  fs::remove(paths.outputs);
  fs::remove(paths.next_level);
  for (const fs::path& file : own_files(folder)) {
    fs::copy_file(file, kept / file.filename(), fs::copy_options::overwrite_existing);
  }
  write_circuit(test.circuit, paths.inputs);  // the program may have changed them
}

}  // namespace

Attempt attempt(const std::vector<std::string>& program, const GradeCase& test,
                const RunRules& rules, const std::string& keep) {
  const DeferredInterrupt interrupt;  // until the folder is gone
  const TemporaryFolder folder;
  const LabPaths paths = LabPaths::in(folder.path());
  write_circuit(test.circuit, paths.inputs);
  mirror_current_folder(folder.path(), program);
  Attempt result;
  result.test = &test;
  result.process = run_process(command_line(program, rules, paths), rules.timeout_seconds,
                               folder.path() / kLogName, folder.path());

  const std::string outputs = find_result(paths.outputs, kOutputsWord);
  const std::string next_level = find_result(paths.next_level, kNextLevelWord);
  if (outputs.empty()) result.missing = next_level.empty() ? "output" : "nodeOutput";
  if (!outputs.empty() && next_level.empty()) result.missing = "nextLevelNodes";
  if (result.missing.empty())
    result.verdict = verify_step(test.circuit, outputs, next_level, rules.exact);
  if (result.passed() || keep.empty()) return result;
  result.kept = fs::path(keep) / test.name;
  keep_files(folder.path(), test, result.kept);
  return result;
}

}  // namespace bfs::app
