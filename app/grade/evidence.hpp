// The facts about one run of a program on a circuit, from which the hints are drawn.

#pragma once

#include <deque>
#include <map>
#include <optional>
#include <span>
#include <string>

#include "grade/runner.hpp"

namespace bfs::app {

/// Mistakes in how the files are written, which hide what the program computed.
struct Layout {
  [[nodiscard]] bool is_wrong() const {
    return is_swapped || outputs_lack_count || level_lacks_count;
  }

  bool is_swapped = false;
  bool outputs_lack_count = false;
  bool level_lacks_count = false;
};

/// From all the runs that wrote two readable files, since one alone can mislead.
Layout layout_of(std::span<const Attempt> attempts);

/// A whole result, with the layout's mistakes undone.
class Reading {
 public:
  Reading(const Circuit& on, Column its_outputs, Column its_level, bool exact);

  [[nodiscard]] bool has(FaultKind kind) const { return faults.contains(kind); }
  [[nodiscard]] std::size_t times_listed(NodeId v) const { return times_listed_[v]; }

  /// Whether the program got to an unvisited node: it listed it, or gave it an output.
  [[nodiscard]] bool reached(NodeId v) const;

  /// How many nodes of the right next level it listed.
  [[nodiscard]] std::size_t finds() const { return finds_; }

  /// The number of the frontier's edges that it followed, if those are the first and no others.
  [[nodiscard]] std::optional<std::size_t> edges_followed() const;

  [[nodiscard]] bool changes_no_output() const;

  const Circuit* circuit;
  Column outputs;
  Column next_level;
  Faults faults;

 private:
  std::vector<std::size_t> times_listed_;
  std::size_t finds_ = 0;
};

/// The graded runs, and more on demand. A reading is null if the run left no whole result.
class Evidence {
 public:
  Evidence(Runner& runner, const RunRules& rules, std::span<const Attempt> graded);

  [[nodiscard]] std::span<const Attempt> graded() const { return graded_; }
  [[nodiscard]] const Layout& layout() const { return layout_; }

  /// The numbers on the program's command line.
  [[nodiscard]] std::vector<std::uint64_t> numbers() const;

  bool uses_cuda();

  /// On one of the cases. It is run now if it was not graded.
  const Reading* on(const std::string& name);

  const Reading* probe(Circuit circuit);

  /// For a circuit with a small frontier, of which a program that rounds its shares down finds
  /// nothing. Such a one gets it again, with idle frontier nodes at the end.
  const Reading* probe_small(const Circuit& circuit);

 private:
  const Reading* read(const Attempt& run);

  Runner* runner_;
  const RunRules* rules_;
  std::span<const Attempt> graded_;
  Layout layout_;
  std::deque<GradeCase> probes_;
  std::deque<Reading> readings_;
  std::map<std::string, const Reading*> by_case_;
};

/// The ends of the frontier's edges, in the order of the sequential program.
std::vector<NodeId> frontier_targets(const Circuit& circuit);

}  // namespace bfs::app
