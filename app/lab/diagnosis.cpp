#include "lab/diagnosis.hpp"

#include <algorithm>
#include <array>

#include "base/escape.hpp"
#include "io/fields.hpp"

namespace bfs::app {
namespace {

constexpr const char* kCourseSizes = "an output has the length of the course's data";
constexpr const char* kEmptyLevel = "the next level is empty";
constexpr const char* kExtraNodes = "the next level has nodes that do not belong";
constexpr const char* kWrongOutputs = "the next level is right, but outputs are wrong";
constexpr const char* kLaterParent = "a contested node has a later parent's output";

bool says(const ProcessResult& process, std::initializer_list<const char*> words) {
  const std::string said = io::lowercase(process.output);
  return std::ranges::any_of(
      words, [&](const char* word) { return said.find(word) != std::string::npos; });
}

bool found_no_gpu(const Attempt& run) {
  return !run.has_right_outputs() &&
         says(run.process,
              {"no cuda-capable device", "driver version is insufficient", "no usable gpu",
               "no cuda device", "cudaerrornodevice", "cudaerrorinsufficientdriver", "libcuda"});
}

/// Empty if it ended well and wrote both files.
std::string how_it_ended(const Attempt& run) {
  if (found_no_gpu(run)) return "it found no GPU";
  if (!run.missing.empty() && says(run.process, {"usage", "argument"}) &&
      !says(run.process, {"invalid argument", "configuration argument"})) {
    return "it printed a usage message; --paths gives the files in another order";
  }
  if (!run.process.failure.empty()) return "it " + run.process.failure;
  return run.missing.empty() ? "" : "it wrote no " + run.missing + " file";
}

bool has_course_length(const Length& length) {
  constexpr std::array<std::uint64_t, 5> kCourse{200'000, 200'001, 50'000, 10'000, 40'101};
  return std::ranges::any_of(kCourse, [&](std::uint64_t size) {
    return size != length.expected && (length.declared == size || length.rows == size);
  });
}

/// The first thing that is wrong in the outputs, since the rest may follow from it; or empty.
std::string fault_of(const Attempt& run) {
  using enum FaultKind;
  const auto& [faults, outputs, next_level, changes_nothing] = run.verdict;
  if (faults.empty() || found_no_gpu(run)) return "";
  if (has_course_length(outputs) || has_course_length(next_level)) return kCourseSizes;
  if (faults.contains(unreadable)) return "an output is not a count and then an integer a line";
  if (next_level.rows == 0 && next_level.expected > 0) return kEmptyLevel;
  if (faults.contains(wrong_count)) return "an output has the wrong number of rows";
  if (faults.contains(lost)) return "the next level lacks nodes";
  if (faults.contains(unreachable) || faults.contains(already_visited)) return kExtraNodes;
  if (faults.contains(repeated)) return "the next level has a node twice";
  return faults.contains(wrong_output) ? kWrongOutputs : kLaterParent;
}

std::string mistake_of(const Diagnosis& diagnosis, std::span<const Attempt> attempts,
                       bool (*lacks_gpu)()) {
  using enum FaultKind;
  const Attempt& first = *diagnosis.cases.front();
  const Verdict& verdict = first.verdict;
  if (diagnosis.finding == kCourseSizes) return kFixedSizes;
  if (diagnosis.finding == kLaterParent) {
    return "the earliest frontier node must win; in a kernel, claim with atomicMin";
  }
  if (diagnosis.finding == kWrongOutputs) {
    return verdict.changes_nothing
               ? "the new outputs are never stored, or never copied back"
               : "a gate's truth table (0 AND, 1 OR, 2 NAND, 3 NOR, 4 XOR, 5 XNOR), or what it "
                 "gets: the parent's output and the node's own input";
  }
  const auto finds_nodes = [](const Attempt& run) { return run.verdict.next_level.rows > 0; };
  if (diagnosis.finding == kEmptyLevel && diagnosis.cases.size() > 1 &&
      std::ranges::none_of(attempts, finds_nodes)) {
    if (!verdict.changes_nothing)
      return "it always is, though nodes are visited: its count is never raised, or never copied "
             "back";
    return lacks_gpu() ? "it always is, and no node is visited; this machine has no GPU, so no "
                         "kernel can have run"
                       : "it always is, and no node is visited: the loop or the kernel never runs, "
                         "or nothing is copied back";
  }
  // Whole queues of 32 slots or more, around all the right nodes.
  const bool is_padded =
      verdict.next_level.rows % 32 == 0 && !verdict.faults.contains(wrong_output);
  if (diagnosis.finding == kExtraNodes && is_padded) {
    return "writing out a queue's capacity instead of its fill";
  }
  // Simpler cases do not have this fault, so it is what this one was built to show.
  const bool fits = std::ranges::any_of(
      first.test->symptoms, [&](FaultKind kind) { return verdict.faults.contains(kind); });
  const bool is_plain =
      !verdict.faults.contains(unreadable) && !verdict.faults.contains(wrong_count) &&
      (!verdict.faults.contains(lost) || std::ranges::count(first.test->symptoms, lost) != 0);
  return fits && is_plain ? first.test->mistake : "";
}

}  // namespace

std::vector<Diagnosis> diagnose(std::span<const Attempt> attempts, bool (*lacks_gpu)()) {
  std::vector<Diagnosis> all;
  const auto add = [&](const std::string& finding, const Attempt& run, bool is_of_outputs) {
    if (finding.empty()) return;
    auto same = std::ranges::find(all, finding, &Diagnosis::finding);
    if (same == all.end()) same = all.insert(same, {finding, {}, is_of_outputs});
    same->cases.push_back(&run);
  };
  for (const Attempt& run : attempts) {
    add(how_it_ended(run), run, false);
    add(fault_of(run), run, true);
  }
  for (Diagnosis& diagnosis : all) {
    // A program that was cut short may have written only a part.
    const bool is_cut =
        !diagnosis.cases.front()->process.failure.empty() && diagnosis.finding != kCourseSizes;
    if (diagnosis.is_of_outputs && !is_cut)
      diagnosis.likely_mistake = mistake_of(diagnosis, attempts, lacks_gpu);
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

}  // namespace bfs::app
