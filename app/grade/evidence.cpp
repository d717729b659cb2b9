#include "grade/evidence.hpp"

#include <algorithm>
#include <utility>

#include "base/integers.hpp"
#include "grade/cuda_driver.hpp"

namespace bfs::app {
namespace {

/// Sorted.
Column right_level(const Circuit& circuit) {
  std::vector<char> is_target(circuit.nodes.size());
  for (const NodeId v : frontier_targets(circuit)) is_target[v] = 1;
  Column level;
  for (NodeId v = 0; v < is_target.size(); ++v) {
    if (is_target[v] != 0 && !circuit.nodes[v].visited) level.push_back(v);
  }
  return level;
}

bool lists_a_find(const Circuit& circuit, const Column& rows) {
  const Column level = right_level(circuit);
  return std::ranges::any_of(rows,
                             [&](auto row) { return std::ranges::binary_search(level, row); });
}

/// The first line too.
Column every_line(const ResultFile& file) {
  Column lines{static_cast<std::int64_t>(file.count)};
  lines.insert(lines.end(), file.rows.begin(), file.rows.end());
  return lines;
}

/// With or without its count line.
bool looks_like_outputs(const ResultFile& file, const Circuit& circuit) {
  return (file.rows.size() == circuit.nodes.size() ||
          file.rows.size() + 1 == circuit.nodes.size()) &&
         std::ranges::all_of(file.rows, [](std::int64_t row) { return row >= -2 && row <= 1; });
}

struct FilePair {
  const Circuit* circuit;
  const ResultFile* outputs;
  const ResultFile* level;
};

bool are_swapped(const FilePair& files) {
  return looks_like_outputs(*files.level, *files.circuit) &&
         !looks_like_outputs(*files.outputs, *files.circuit);
}

bool starts_with_output(const FilePair& files) {
  return files.outputs->count <= 1 && files.outputs->rows.size() + 1 == files.circuit->nodes.size();
}

bool starts_with_find(const FilePair& files) {
  return lists_a_find(*files.circuit, {static_cast<std::int64_t>(files.level->count)});
}

/// A count that is right or nearly so can be a node's id too, but then the rows have that node.
bool cannot_start_with_count(const FilePair& files) {
  const auto& [first, rows] = *files.level;
  return first != rows.size() && std::ranges::count(rows, static_cast<std::int64_t>(first)) == 0 &&
         first != right_level(*files.circuit).size() && starts_with_find(files);
}

/// A second fault may put something else first in a few cases.
bool level_lacks_count(const std::vector<FilePair>& runs) {
  return std::ranges::any_of(runs, cannot_start_with_count) &&
         3 * std::ranges::count_if(runs, starts_with_find) >= 2 * std::ssize(runs);
}

}  // namespace

Layout layout_of(std::span<const Attempt> attempts) {
  using std::ranges::all_of;
  using std::ranges::any_of;
  std::vector<FilePair> runs;
  for (const Attempt& run : attempts) {
    if (run.process.failure.empty() && run.verdict.outputs && run.verdict.next_level)
      runs.push_back({&run.test->circuit, &*run.verdict.outputs, &*run.verdict.next_level});
  }
  Layout layout;
  layout.is_swapped = all_of(runs, are_swapped) && any_of(runs, [](const FilePair& files) {
                        return lists_a_find(*files.circuit, files.outputs->rows);
                      });
  if (layout.is_swapped) {
    for (FilePair& files : runs) std::swap(files.outputs, files.level);
  }
  layout.outputs_lack_count = !runs.empty() && all_of(runs, starts_with_output);
  layout.level_lacks_count = level_lacks_count(runs);
  return layout;
}

Reading::Reading(const Circuit& on, Column its_outputs, Column its_level, bool exact)
    : circuit(&on),
      outputs(std::move(its_outputs)),
      next_level(std::move(its_level)),
      faults(verify_outputs(on, outputs, exact)),
      times_listed_(on.nodes.size()) {
  faults.merge(verify_next_level(on, next_level));
  for (const std::int64_t id : next_level) {
    if (const auto v = static_cast<std::size_t>(id); v < times_listed_.size()) ++times_listed_[v];
  }
  for (const std::int64_t v : right_level(on))
    finds_ += times_listed(static_cast<NodeId>(v)) == 0 ? 0 : 1;
}

bool Reading::reached(NodeId v) const {
  // No edge leads to the last node. If it has an output, having one says nothing.
  return times_listed(v) != 0 || (outputs[v] != kNoOutput && outputs.back() == kNoOutput);
}

std::optional<std::size_t> Reading::edges_followed() const {
  const std::vector<NodeId> targets = frontier_targets(*circuit);
  const auto is_reached = [&](NodeId v) { return reached(v); };
  if (!std::ranges::is_partitioned(targets, is_reached)) return std::nullopt;
  return std::ranges::count_if(targets, is_reached);
}

bool Reading::changes_no_output() const {
  return std::ranges::equal(outputs, circuit->nodes, {}, {}, &Node::output);
}

Evidence::Evidence(Runner& runner, const RunRules& rules, std::span<const Attempt> graded)
    : runner_(&runner), rules_(&rules), graded_(graded), layout_(layout_of(graded)) {}

std::vector<std::uint64_t> Evidence::numbers() const {
  std::vector<std::uint64_t> numbers;
  for (const std::vector<std::string>* words : {&runner_->program(), &rules_->paths}) {
    for (const std::string& word : *words) {
      if (const auto number = parse_count(word)) numbers.push_back(*number);
    }
  }
  return numbers;
}

bool Evidence::uses_cuda() { return looks_for_driver(*graded_.front().test, *runner_, *rules_); }

const Reading* Evidence::on(const std::string& name) {
  if (const auto known = by_case_.find(name); known != by_case_.end()) return known->second;
  for (const Attempt& run : graded_) {
    if (run.test->name == name) return by_case_[name] = read(run);
  }
  return by_case_[name] = probe(grade_case(name).circuit);
}

const Reading* Evidence::probe(Circuit circuit) {
  probes_.push_back({"probe", "", std::move(circuit)});
  return read(runner_->run(probes_.back(), *rules_));
}

const Reading* Evidence::probe_small(const Circuit& circuit) {
  constexpr std::size_t kMoreThanThreads = 10'000;
  const Reading* const reading = probe(circuit);
  if (reading != nullptr && reading->finds() != 0) return reading;
  return probe(with_idle_parents(circuit, kMoreThanThreads));
}

const Reading* Evidence::read(const Attempt& run) {
  if (!run.verdict.outputs || !run.verdict.next_level) return nullptr;
  const ResultFile* outputs = &*run.verdict.outputs;
  const ResultFile* level = &*run.verdict.next_level;
  if (layout_.is_swapped) std::swap(outputs, level);
  Column output_rows = layout_.outputs_lack_count ? every_line(*outputs) : outputs->rows;
  if (output_rows.size() != run.test->circuit.nodes.size() ||
      (!layout_.level_lacks_count && level->count != level->rows.size()))
    return nullptr;
  return &readings_.emplace_back(run.test->circuit, std::move(output_rows),
                                 layout_.level_lacks_count ? every_line(*level) : level->rows,
                                 rules_->exact);
}

std::vector<NodeId> frontier_targets(const Circuit& circuit) {
  std::vector<NodeId> targets;
  for (const NodeId parent : circuit.frontier) {
    for (EdgeCount e = circuit.offsets[parent]; e < circuit.offsets[parent + 1]; ++e)
      targets.push_back(circuit.neighbors[e]);
  }
  return targets;
}

}  // namespace bfs::app
