#include "grade/hints.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <set>

#include "graph/gates.hpp"
#include "lab/generate_circuit.hpp"
#include "lab/handout.hpp"

namespace bfs::app {
namespace {

using enum FaultKind;

constexpr std::size_t kShortValues = 1 << 16;
constexpr const char* kFixedSizes =
    "sizes that are fixed to the course's data: take each from its file's first line";

bool is_course_size(std::uint64_t size) {
  constexpr std::array<std::uint64_t, 5> kSizes{200'000, 200'001, 50'000, 10'000, 40'101};
  return std::ranges::count(kSizes, size) != 0;
}

bool is_right(const Reading* reading) { return reading != nullptr && reading->faults.empty(); }

bool lists_all(const Reading* reading) { return reading != nullptr && !reading->has(lost); }

std::optional<std::size_t> edges_followed(const Reading* reading) {
  return reading != nullptr ? reading->edges_followed() : std::nullopt;
}

// Each of the following returns its hint, or nothing.

std::string reads_past_rows(Evidence& evidence) {
  const Reading* const ends = evidence.on("row-ends");
  if (ends == nullptr) return "";
  const Reading* const seen = ends->finds() != 0 ? ends : evidence.probe_small(*ends->circuit);
  if (!lists_all(seen)) return "";
  const Circuit& circuit = *ends->circuit;
  for (const NodeId parent : circuit.frontier) {
    const EdgeCount end = circuit.offsets[parent + 1];
    if (!seen->reached(circuit.neighbors[end]) || seen->reached(circuit.neighbors[end + 1]))
      return "";
  }
  return "each row is read one entry too far, as with `<=`: nodePtrs[node + 1] is in the next row";
}

std::string wrong_gates(Evidence& evidence) {
  constexpr std::size_t kFewestSamples = 200;
  constexpr std::size_t kMostWrongGates = 4;  // a fault in what the gates are given spoils more
  const Reading* const seen = evidence.probe_small(every_gate_under_every_parent());
  if (seen == nullptr) return "";
  const Circuit& circuit = *seen->circuit;
  std::map<std::tuple<Gate, bool, bool>, std::set<std::int64_t>> table;
  std::set<Gate> wrong;
  std::size_t samples = 0;
  std::array<std::size_t, 3> fits{};
  for (const NodeId p : circuit.frontier) {
    const Node& parent = circuit.nodes[p];
    for (EdgeCount e = circuit.offsets[p]; e < circuit.offsets[p + 1]; ++e) {
      const NodeId v = circuit.neighbors[e];
      if (!seen->reached(v)) continue;
      const Node& node = circuit.nodes[v];
      const bool signal = parent.output == 1;
      const auto gives = [&](Gate gate, bool a, bool b) -> std::size_t {
        return seen->outputs[v] == (evaluate(gate, a, b) ? 1 : 0);
      };
      ++samples;
      table[{node.gate, signal, node.input}].insert(seen->outputs[v]);
      if (gives(node.gate, signal, node.input) == 0) wrong.insert(node.gate);
      fits[0] += gives(parent.gate, signal, node.input);
      fits[1] += gives(node.gate, signal, parent.input);
      fits[2] += gives(node.gate, parent.input, node.input);
    }
  }
  if (samples < kFewestSamples || wrong.empty()) return "";
  if (fits[0] == samples) return "the parent's gate is evaluated instead of the neighbor's";
  if (fits[1] == samples) return "a gate gets the parent's input instead of its own";
  if (fits[2] == samples) return "a gate gets the parent's input instead of the parent's output";
  if (wrong.size() > kMostWrongGates ||
      std::ranges::any_of(table, [](const auto& entry) { return entry.second.size() != 1; }))
    return "";
  std::vector<std::string> names(wrong.size());
  std::ranges::transform(wrong, names.begin(), [](Gate gate) {
    return fmt::format("{} (gate {})", gate_name(gate), static_cast<int>(gate));
  });
  return fmt::format("a wrong truth table for {}", fmt::join(names, " and "));
}

std::string outputs_not_stored(Evidence& evidence) {
  const Reading* const gates = evidence.on("gates");
  if (gates == nullptr || !gates->changes_no_output()) return "";
  const Reading* const large = evidence.on("large-frontier");
  return large != nullptr && large->finds() != 0 && large->changes_no_output()
             ? "the new outputs are never stored, or never copied back"
             : "";
}

std::string count_stays_zero(Evidence& evidence) {
  for (const char* name : {"few-finds", "overflow", "large-frontier"}) {
    const Reading* const seen = evidence.on(name);
    if (seen == nullptr || !seen->next_level.empty() || seen->edges_followed().value_or(0) == 0)
      return "";
  }
  return "nodes get their outputs, but the next level's count is never raised, or never copied "
         "back";
}

std::string faulty_visited_test(Evidence& evidence) {
  constexpr std::size_t kTimes = 4;
  constexpr std::size_t kManyTimes = 150'000;  // more edges than a card runs threads at once
  const Reading* const row = evidence.probe_small(repeating_row(kTimes));
  if (row == nullptr || row->times_listed(2) != row->times_listed(3)) return "";
  const std::pair<std::size_t, std::size_t> old_and_new{row->times_listed(1), row->times_listed(2)};
  const auto is = [&](std::size_t old_node, std::size_t new_node) {
    return old_and_new == std::pair(old_node, new_node);
  };
  if (is(kTimes, kTimes))
    return "every neighbor is queued: the visited test is missing, or has no effect";
  if (is(1, 1)) return "the visited flags of input3 never reach the visited test";
  if (!is(0, kTimes)) return "";
  // With a thread for each edge, a test that is not atomic lists all of a short row too.
  const Reading* const long_row = evidence.probe_small(repeating_row(kManyTimes));
  return long_row != nullptr && long_row->times_listed(2) == kManyTimes
             ? "a node that is found is never marked as visited"
             : "";
}

/// Nodes are repeated where threads meet, and neither within a row nor where they do not.
std::string visited_race(Evidence& evidence) {
  const Reading* const contested = evidence.on("contested");
  if (contested == nullptr || !contested->has(repeated) || contested->has(unreachable)) return "";
  for (const char* name : {"overflow", "large-frontier"}) {
    const Reading* const seen = evidence.on(name);
    if (seen == nullptr || seen->has(repeated)) return "";
  }
  const Reading* const row = evidence.probe_small(repeating_row(4));
  return row != nullptr && row->times_listed(2) == 1 && row->times_listed(3) == 1
             ? "the visited test and the mark are not one atomic operation, so two threads can "
               "both claim a node"
             : "";
}

/// The level is as long for three finds as for six, and the rest is filler.
std::string pads_the_level(Evidence& evidence) {
  constexpr std::size_t kSmallestQueue = 16;
  const Reading* const three = evidence.on("few-finds");
  if (!lists_all(three) || three->has(repeated)) return "";
  const std::size_t length = three->next_level.size();
  if (length < kSmallestQueue || is_course_size(length)) return "";
  const Reading* const six = evidence.on("row-ends");
  return lists_all(six) && six->next_level.size() == length
             ? "writing out a queue's capacity instead of its fill"
             : "";
}

/// One row fills one queue. Many rows fill several of that size.
std::string loses_overflow(Evidence& evidence) {
  constexpr std::size_t kSmallestQueue = 8;
  const Reading* hub = evidence.on("hub");
  if (hub != nullptr && hub->finds() == 0) hub = evidence.probe_small(*hub->circuit);
  if (hub == nullptr || hub->finds() < kSmallestQueue || edges_followed(hub) <= hub->finds())
    return "";
  for (const char* name : {"overflow", "large-frontier"}) {
    const Reading* const seen = evidence.on(name);
    if (seen != nullptr && seen->finds() != 0 && seen->finds() % hub->finds() == 0 &&
        edges_followed(seen) > seen->finds())
      return fmt::format("a queue holds {} finds, and those that overflow it are lost",
                         hub->finds());
  }
  return "";
}

/// The same finds are lost if their threads finish last, and kept if they finish first.
std::string flushes_early(Evidence& evidence) {
  constexpr std::size_t kLongestDelay = 4000;
  const Reading* const uneven = evidence.on("uneven-rows");
  if (uneven == nullptr || !uneven->has(lost) || !lists_all(evidence.on("gates"))) return "";
  const auto is_lost_earlier = [&](NodeId v) { return v != 0 && !uneven->reached(v); };
  if (std::ranges::any_of(frontier_targets(*uneven->circuit), is_lost_earlier)) return "";
  return lists_all(evidence.probe(uneven_rows(kLongestDelay)))
             ? "a block's queue is copied out without waiting for all of its threads: a barrier "
               "is missing, or some threads do not reach it"
             : "";
}

bool is_thread_count(std::size_t count, const std::vector<std::uint64_t>& numbers) {
  const auto has_product = [&](std::uint64_t a, std::uint64_t b) { return a * b == count; };
  return std::ranges::adjacent_find(numbers, has_product) != numbers.end() ||
         std::ranges::any_of(handout_global_shapes(), [&](const LaunchShape& shape) {
           return has_product(shape.blocks, shape.block_size);
         });
}

/// A frontier of the size that was expanded is expanded whole, and one node less loses a share.
std::string rounds_down(Evidence& evidence, std::size_t size, std::size_t expanded) {
  if (2 * expanded <= size) return "";
  const std::size_t less =
      edges_followed(evidence.probe(separate_rows(expanded - 1, 1))).value_or(0);
  const std::size_t divisor = expanded - less;
  if (divisor < 2 || size / divisor * divisor != expanded ||
      edges_followed(evidence.probe(separate_rows(expanded, 1))) != expanded)
    return "";
  return fmt::format(
      "a share of the frontier is rounded down: its size is divided by {}, and the remainder is "
      "never expanded",
      divisor);
}

/// It stops at the same node in a frontier that is one longer, and in one that is twice as long
/// and has too few finds to fill a queue.
std::string stops_early(Evidence& evidence, std::size_t expanded) {
  constexpr std::size_t kWarpSize = 32;
  const Circuit twice = sparse_rows(2 * expanded + 1, {expanded - 1, expanded, 2 * expanded});
  if (edges_followed(evidence.probe(separate_rows(expanded + 1, 1))) != expanded ||
      edges_followed(evidence.probe(twice)) != 1)
    return "";
  if (is_thread_count(expanded, evidence.numbers())) {
    return fmt::format(
        "a missing grid-stride loop: only the first {} frontier nodes are expanded, one by each "
        "thread",
        expanded);
  }
  // A launch shape of the program's own cannot be told from an array of that size.
  const bool may_be_threads = expanded % kWarpSize == 0 && evidence.uses_cuda();
  return fmt::format("only the first {} frontier nodes are expanded, as if it had {}", expanded,
                     may_be_threads ? "that many threads and no grid-stride loop, or no more room"
                                    : "threads or room for no more");
}

std::string skips_frontier_nodes(Evidence& evidence) {
  constexpr std::size_t kPrimeThatFitsCourseArrays = 9973;
  const Reading* large = evidence.on("large-frontier");
  if (large == nullptr) large = evidence.probe(separate_rows(kPrimeThatFitsCourseArrays, 1));
  if (large == nullptr) return "";
  const std::size_t size = large->circuit->frontier.size();
  const std::size_t expanded = large->edges_followed().value_or(0);
  if (expanded < 2 || expanded == size) return "";
  const std::string hint = rounds_down(evidence, size, expanded);
  return hint.empty() ? stops_early(evidence, expanded) : hint;
}

std::string narrow_rows(Evidence& evidence) {
  const Reading* const hub = evidence.on("hub");
  if (hub == nullptr || hub->changes_no_output()) return "";
  return hub->edges_followed() == frontier_targets(*hub->circuit).size() % kShortValues
             ? "a row's length or an offset is cut to 16 bits"
             : "";
}

std::string narrow_ids(Evidence& evidence) {
  const Reading* const high = evidence.on("high-ids");
  if (high == nullptr) return "";
  const auto is_cut = [&](NodeId v) {
    return high->times_listed(v) == 0 && high->times_listed(v % kShortValues) == 1;
  };
  const std::vector<NodeId> targets = frontier_targets(*high->circuit);
  return high->next_level.size() < kShortValues / 2 && std::ranges::all_of(targets, is_cut)
             ? "node ids are cut to 16 bits"
             : "";
}

std::string later_parent_wins(Evidence& evidence) {
  const Reading* const contested = evidence.on("contested");
  return contested != nullptr && contested->faults.size() == 1 && contested->has(later_parent) &&
                 is_right(evidence.on("gates")) && is_right(evidence.on("large-frontier"))
             ? "the earliest frontier node must win: in a kernel, claim with atomicMin"
             : "";
}

/// Nearly every case fails, the course's sizes pass, and the same edges among fewer nodes fail
/// again.
std::string needs_course_sizes(Evidence& evidence) {
  constexpr std::ptrdiff_t kTellingCases = 6;
  constexpr std::size_t kFewerNodes = 128'000;  // the rest have no edges
  const auto right = std::ranges::count_if(evidence.graded(), &Attempt::has_right_outputs);
  if (right > 2 || std::ssize(evidence.graded()) - right < kTellingCases) return "";
  Circuit circuit = course_circuit(1);
  if (!is_right(evidence.probe(circuit))) return "";
  circuit.nodes.resize(kFewerNodes);
  circuit.offsets.resize(kFewerNodes + 1);
  if (is_right(evidence.probe(circuit))) return "";
  return std::string(kFixedSizes) + ". It is right on a circuit of those sizes";
}

struct Rule {
  std::string (*hint)(Evidence&);
  const char* built_for;            ///< the case that shows the mistake best
  std::vector<FaultKind> symptoms;  ///< it is tried only if a graded run has one of them
};

std::vector<Rule> hint_rules() {
  return {{pads_the_level, "few-finds", {already_visited, unreachable}},
          {count_stays_zero, "few-finds", {lost}},
          {outputs_not_stored, "few-finds", {wrong_output}},
          {wrong_gates, "gates", {wrong_output}},
          {reads_past_rows, "row-ends", {unreachable, lost}},
          {faulty_visited_test, "visited", {already_visited, repeated}},
          {flushes_early, "uneven-rows", {lost}},
          {visited_race, "contested", {repeated}},
          {later_parent_wins, "contested", {later_parent}},
          {loses_overflow, "overflow", {lost}},
          {skips_frontier_nodes, "large-frontier", {lost}},
          {narrow_rows, "hub", {lost}},
          {narrow_ids, "high-ids", {unreachable}}};
}

const Attempt* run_with_symptom(Evidence& evidence, const Rule& rule) {
  const Attempt* found = nullptr;
  for (const Attempt& run : evidence.graded()) {
    const Reading* const seen = run.has_right_outputs() ? nullptr : evidence.on(run.test->name);
    const auto is_seen = [&](FaultKind kind) { return seen != nullptr && seen->has(kind); };
    if (std::ranges::any_of(rule.symptoms, is_seen) &&
        (found == nullptr || run.test->name == rule.built_for))
      found = &run;
  }
  return found;
}

std::vector<std::string> layout_hints(const Layout& layout) {
  std::vector<std::string> hints;
  if (layout.is_swapped) {
    hints.emplace_back(
        "the output files are swapped: the path for nodeOutput gets the next level, and the "
        "reverse");
  }
  if (layout.outputs_lack_count)
    hints.emplace_back("a missing count line: nodeOutput must start with its number of rows");
  if (layout.level_lacks_count)
    hints.emplace_back("a missing count line: nextLevelNodes must start with its number of rows");
  return hints;
}

}  // namespace

std::vector<Hint> find_hints(Evidence& evidence) {
  const std::span<const Attempt> graded = evidence.graded();
  const auto failed = std::ranges::find_if_not(graded, &Attempt::has_right_outputs);
  if (failed == graded.end()) return {};
  std::vector<Hint> hints;
  for (const std::string& text : layout_hints(evidence.layout())) hints.push_back({text, &*failed});
  for (const Rule& rule : hint_rules()) {
    const Attempt* const run = run_with_symptom(evidence, rule);
    if (run == nullptr) continue;
    if (const std::string text = rule.hint(evidence); !text.empty()) hints.push_back({text, run});
  }
  if (const auto fixed = std::ranges::find_if(graded, has_course_length); fixed != graded.end()) {
    hints.push_back({kFixedSizes, &*fixed});
  } else if (hints.empty()) {
    if (const std::string text = needs_course_sizes(evidence); !text.empty())
      hints.push_back({text, &*failed});
  }
  return hints;
}

bool has_course_length(const Attempt& run) {
  const Circuit& circuit = run.test->circuit;
  const auto is_foreign = [&](std::uint64_t length) {
    return is_course_size(length) &&
           length > std::max(circuit.offsets.size(), circuit.neighbors.size());
  };
  const auto& [faults, outputs, level] = run.verdict;
  return (outputs && is_foreign(outputs->count)) || (level && is_foreign(level->count));
}

}  // namespace bfs::app
