#include "grade/cases.hpp"

#include <algorithm>
#include <array>

#include "graph/gates.hpp"

namespace bfs::app {
namespace {

using Nodes = std::vector<NodeId>;

class CircuitBuilder {
 public:
  /// Node 0 is visited, so a queue slot that nothing wrote shows as a visited node.
  CircuitBuilder() { add({.visited = true, .output = 0}, {}); }

  /// Unvisited nodes. AND with 1 passes the parent's output on.
  Nodes leaves(std::size_t count, Gate gate = Gate::kAnd, bool input = true) {
    Nodes added(count);
    for (NodeId& leaf : added) leaf = add({.gate = gate, .input = input}, {});
    return added;
  }

  /// A frontier node. The row after its own is `beyond`, into which `<=` at a row's end reads.
  void parent(const Nodes& row, bool output, const Nodes& beyond = {0}) {
    circuit.frontier.push_back(
        add({.visited = true, .output = static_cast<std::int8_t>(output)}, row));
    add({}, beyond);
  }

  Circuit circuit;

 private:
  NodeId add(Node node, const Nodes& row) {
    circuit.nodes.push_back(node);
    circuit.neighbors.insert(circuit.neighbors.end(), row.begin(), row.end());
    circuit.offsets.push_back(circuit.neighbors.size());
    return static_cast<NodeId>(circuit.nodes.size() - 1);
  }
};

/// A node for each gate and input.
Nodes one_of_each(CircuitBuilder& builder) {
  Nodes row;
  for (int gate = 0; gate < kGateCount; ++gate) {
    for (const bool input : {false, true})
      row.push_back(builder.leaves(1, static_cast<Gate>(gate), input)[0]);
  }
  return row;
}

Circuit every_gate() {
  CircuitBuilder builder;
  for (const bool output : {false, true}) builder.parent(one_of_each(builder), output);
  return builder.circuit;
}

Circuit decoys_after_rows() {
  CircuitBuilder builder;
  for (std::size_t degree = 0; degree < 4; ++degree) {
    const Nodes row = builder.leaves(degree);
    builder.parent(row, true, builder.leaves(2));
  }
  return builder.circuit;
}

Circuit visited_neighbors() {
  CircuitBuilder builder;
  const NodeId leaf = builder.leaves(1)[0];
  builder.parent({0, leaf, leaf, leaf + 1}, true);  // the last is a loop
  builder.parent({leaf + 1, builder.leaves(1)[0]}, false);
  return builder.circuit;
}

/// Neighboring threads reach the same nodes in the same instruction.
Circuit contested_nodes() {
  CircuitBuilder builder;
  for (int group = 0; group < 64; ++group) {
    const Nodes row = builder.leaves(4);
    for (int i = 0; i < 64; ++i) builder.parent(row, i == 0);
  }
  std::ranges::rotate(builder.circuit.frontier, builder.circuit.frontier.begin() + 47);
  return builder.circuit;
}

Circuit high_ids() {
  Circuit circuit = separate_rows(4, 2, 150'000);
  circuit.neighbors.front() = static_cast<NodeId>(circuit.nodes.size() - 1);
  return circuit;
}

struct Recipe {
  const char* name;
  const char* about;
  Circuit (*build)();
};

constexpr std::array kRecipes{
    Recipe{"few-finds", "one row of three nodes", [] { return separate_rows(1, 3); }},
    Recipe{"gates", "every gate with every input", every_gate},
    Recipe{"row-ends", "an unvisited node follows each row", decoys_after_rows},
    Recipe{"visited", "rows with visited nodes, loops and repeats", visited_neighbors},
    Recipe{"empty-frontier", "the frontier is empty", [] { return separate_rows(0, 0, 5); }},
    Recipe{"uneven-rows", "some rows are far longer than others", [] { return uneven_rows(0); }},
    Recipe{"contested", "many parents share their neighbors", contested_nodes},
    Recipe{"overflow", "16,000 finds from 64 rows", [] { return separate_rows(64, 250); }},
    Recipe{"prime-frontier", "1,009 frontier nodes", [] { return separate_rows(1009, 1); }},
    Recipe{"large-frontier", "50,021 frontier nodes", [] { return separate_rows(50'021, 1); }},
    Recipe{"hub", "a row of 70,000 nodes", [] { return separate_rows(1, 70'000); }},
    Recipe{"high-ids", "ids above 150,000", high_ids}};

}  // namespace

std::vector<std::string> grade_case_names() {
  std::vector<std::string> names(kRecipes.size());
  std::ranges::transform(kRecipes, names.begin(), &Recipe::name);
  return names;
}

GradeCase grade_case(const std::string& name) {
  const Recipe& recipe = *std::ranges::find(kRecipes, name, &Recipe::name);
  return {name, recipe.about, recipe.build()};
}

Circuit separate_rows(std::size_t parents, std::size_t degree, std::size_t unused) {
  CircuitBuilder builder;
  builder.leaves(unused);
  for (std::size_t i = 0; i < parents; ++i) builder.parent(builder.leaves(degree), i % 2 == 0);
  return builder.circuit;
}

Circuit sparse_rows(std::size_t parents, const std::vector<std::size_t>& with_leaf) {
  CircuitBuilder builder;
  for (std::size_t i = 0; i < parents; ++i)
    builder.parent(builder.leaves(std::ranges::count(with_leaf, i) == 0 ? 0 : 1), true);
  return builder.circuit;
}

Circuit uneven_rows(std::size_t delay) {
  constexpr std::size_t kFirstFinder = 37;
  CircuitBuilder builder;
  for (std::size_t i = 0; i < 61; ++i) {
    Nodes row(i < kFirstFinder ? delay + i % 2 : 4 * i, 0);
    if (i >= kFirstFinder) row.push_back(builder.leaves(1)[0]);
    builder.parent(row, true);
  }
  return builder.circuit;
}

Circuit every_gate_under_every_parent() {
  CircuitBuilder builder;
  for (const bool output : {false, true}) {
    for (int kind = 0; kind < 2 * kGateCount; ++kind) {
      Nodes row = one_of_each(builder);
      std::ranges::rotate(row, row.begin() + kind);
      builder.parent(row, output);
      Node& parent = builder.circuit.nodes[builder.circuit.frontier.back()];
      parent.gate = static_cast<Gate>(kind / 2);
      parent.input = kind % 2 == 1;
    }
  }
  return builder.circuit;
}

Circuit repeating_row(std::size_t times) {
  CircuitBuilder builder;
  const Nodes trio = builder.leaves(3);
  builder.circuit.nodes[trio[0]] = {.visited = true, .output = 1};
  Nodes row;
  for (std::size_t i = 0; i < times; ++i) row.insert(row.end(), trio.begin(), trio.end());
  builder.leaves(row.size());  // a queue with a slot for each node then holds every repeat
  builder.parent(row, true);
  return builder.circuit;
}

Circuit with_idle_parents(Circuit circuit, std::size_t count) {
  CircuitBuilder builder;
  builder.circuit = std::move(circuit);
  for (std::size_t i = 0; i < count; ++i) builder.parent({}, true);
  return builder.circuit;
}

}  // namespace bfs::app
