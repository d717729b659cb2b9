#include "grade/diagnosis.hpp"

#include <algorithm>

#include "base/escape.hpp"
#include "grade/cuda_driver.hpp"
#include "io/fields.hpp"

namespace bfs::app {
namespace {

bool printed_any(const ProcessResult& process, std::initializer_list<const char*> lowercase_words) {
  const std::string said = io::lowercase(process.output);
  return std::ranges::any_of(
      lowercase_words, [&](const char* word) { return said.find(word) != std::string::npos; });
}

/// Empty if it ended well and wrote both files.
std::string how_it_ended(const Attempt& run) {
  if (printed_usage(run)) return "it printed a usage message; --paths sets what it is given";
  if (!run.process.failure.empty()) return "it " + run.process.failure;
  return run.missing.empty() ? "" : "it wrote no " + run.missing + " file";
}

/// The first thing that is wrong in the outputs, since the rest may follow from it; or empty.
std::string fault_of(const Attempt& run, const Layout& layout) {
  using enum FaultKind;
  const auto& [faults, outputs, next_level] = run.verdict;
  if (faults.empty()) return "";
  if (layout.is_wrong()) return "the output files do not have the lab's form";
  if (has_course_length(run)) return "an output has the length of the course's data";
  if (!outputs || !next_level) return "an output is not a count and then an integer a line";
  if (next_level->rows.empty() && faults.contains(lost)) return "the next level is empty";
  if (faults.contains(wrong_count)) return "an output has the wrong number of rows";
  if (faults.contains(lost)) return "the next level lacks nodes";
  if (faults.contains(unreachable) || faults.contains(already_visited))
    return "the next level has nodes that do not belong";
  if (faults.contains(repeated)) return "the next level has a node twice";
  return faults.contains(wrong_output) ? "the next level is right, but outputs are wrong"
                                       : "a contested node has a later parent's output";
}

bool found_a_node(const Attempt& run) {
  const auto& [faults, outputs, level] = run.verdict;
  const Circuit& circuit = run.test->circuit;
  // With no GPU, a buffer that was never filled may be written out, and hold a right id by chance.
  const auto is_level = [&](const std::optional<ResultFile>& file) {
    if (!file) return false;
    const Faults wrong = verify_next_level(circuit, file->rows);
    return !file->rows.empty() && !wrong.contains(FaultKind::unreachable) &&
           !wrong.contains(FaultKind::already_visited);
  };
  return is_level(level) || is_level(outputs);
}

}  // namespace

bool found_no_gpu(std::span<const Attempt> attempts, Runner& runner, const RunRules& rules) {
  const auto failed = std::ranges::find_if_not(attempts, &Attempt::has_right_outputs);
  if (failed == attempts.end() || std::ranges::any_of(attempts, found_a_node)) return false;
  return printed_any(failed->process, {"no cuda-capable device", "driver version is insufficient",
                                       "no usable gpu", "no cuda device", "cudaerrornodevice",
                                       "cudaerrorinsufficientdriver", kDriverLibrary}) ||
         (!machine_has_gpu() && looks_for_driver(*failed->test, runner, rules));
}

std::vector<Diagnosis> diagnose(std::span<const Attempt> attempts, const std::vector<Hint>& hints) {
  const Layout layout = layout_of(attempts);
  std::vector<Diagnosis> all;
  const auto add = [&](const std::string& finding, const Attempt& run, bool is_of_outputs) {
    auto same = std::ranges::find(all, finding, &Diagnosis::finding);
    if (same == all.end()) same = all.insert(same, {finding, {}, is_of_outputs});
    same->cases.push_back(&run);
    return &*same;
  };
  for (const Attempt& run : attempts) {
    Diagnosis* last = nullptr;
    if (const std::string end = how_it_ended(run); !end.empty()) last = add(end, run, false);
    if (const std::string fault = fault_of(run, layout); !fault.empty())
      last = add(fault, run, true);
    for (const Hint& hint : hints) {
      if (hint.shown_by == &run && last != nullptr) last->hints.push_back(hint);
    }
  }
  return all;
}

std::string last_words(const ProcessResult& process) {
  constexpr std::size_t kShownBytes = 200;
  std::string said = process.output.substr(0, process.output.find_last_not_of(" \r\n") + 1);
  said.erase(0, said.size() - std::min(said.size(), kShownBytes));
  std::erase(said, '\r');
  std::ranges::replace(said, '\n', ' ');
  return printable(said);
}

bool printed_usage(const Attempt& run) {
  return !run.missing.empty() && run.paths.opened.empty() &&
         printed_any(run.process, {"usage", "argument"}) &&
         !printed_any(run.process, {"invalid argument", "configuration argument"});
}

}  // namespace bfs::app
