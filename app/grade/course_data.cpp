#include "grade/course_data.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "bfs/error.hpp"
#include "grade/result_names.hpp"
#include "lab/lab_files.hpp"

namespace bfs::app {
namespace {

namespace fs = std::filesystem;

Column sorted_rows(Column rows) {
  std::ranges::sort(rows);
  return rows;
}

template <class Verify>
std::optional<Column> read_solution(const std::string& folder, const char* word, CourseData& data,
                                    const Verify& verify) {
  std::set<std::string> files;
  for (const fs::directory_entry& entry : fs::directory_iterator(folder)) {
    if (is_named(entry, "sol") && is_named(entry, word)) files.insert(entry.path());
  }
  if (files.empty()) return std::nullopt;
  const std::string& file = data.files.emplace_back(*files.begin());
  Column rows = read_lab_column(file);
  const Faults faults = verify(rows);
  if (faults.empty()) return rows;
  const auto& [kind, fault] = *faults.begin();
  data.warnings.push_back(
      fmt::format("{} disagrees with the inputs beside it, so no program is compared with it: "
                  "{} ({}): {}",
                  file, fault_name(kind), fault.count, fault.examples.front()));
  return std::nullopt;
}

}  // namespace

std::optional<bool> CourseData::matches_solution(const Verdict& verdict) const {
  if ((!outputs && !sorted_level) || !verdict.outputs || !verdict.next_level) return std::nullopt;
  return !verdict.faults.contains(FaultKind::wrong_count) &&
         (!outputs || *outputs == verdict.outputs->rows) &&
         (!sorted_level || *sorted_level == sorted_rows(verdict.next_level->rows));
}

CourseData read_course_data(const std::string& folder) {
  if (std::error_code ignored; !fs::is_directory(folder, ignored))
    throw InputError(folder + ": --data takes the folder that holds input1.raw to input4.raw");
  CourseData data;
  data.files = paths_of(circuit_files_in(folder));
  data.test = {kDataCase, "the test case from --data", {}};
  data.test.circuit = read_circuit(circuit_files_in(folder));
  const Circuit& circuit = data.test.circuit;
  data.outputs = read_solution(folder, kOutputsWord, data, [&](const Column& rows) {
    return verify_outputs(circuit, rows, false);
  });
  data.sorted_level = read_solution(folder, kNextLevelWord, data, [&](const Column& rows) {
    return verify_next_level(circuit, rows);
  });
  if (data.sorted_level) std::ranges::sort(*data.sorted_level);
  return data;
}

}  // namespace bfs::app
