#include "lab/grade_cases.hpp"

#include <algorithm>

#include "graph/gates.hpp"

namespace bfs::app {
namespace {

using enum FaultKind;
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

  /// A frontier node. The row after its own holds `beyond`, which `<=` at a row's end reads.
  void parent(const Nodes& row, bool output, NodeId beyond = 0) {
    circuit.frontier.push_back(
        add({.visited = true, .output = static_cast<std::int8_t>(output)}, row));
    add({}, {beyond});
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

/// Parents that each have leaves of their own, after `unused` nodes.
Circuit separate_rows(unsigned parents, std::size_t degree, std::size_t unused = 0) {
  CircuitBuilder builder;
  builder.leaves(unused);
  for (unsigned i = 0; i < parents; ++i) builder.parent(builder.leaves(degree), i % 2 == 0);
  return builder.circuit;
}

Circuit every_gate() {
  CircuitBuilder builder;
  for (const bool output : {false, true}) {
    Nodes row;
    for (int gate = 0; gate < kGateCount; ++gate) {
      for (const bool input : {false, true})
        row.push_back(builder.leaves(1, static_cast<Gate>(gate), input)[0]);
    }
    builder.parent(row, output);
  }
  return builder.circuit;
}

Circuit decoys_after_rows() {
  CircuitBuilder builder;
  for (std::size_t degree = 0; degree < 4; ++degree) {
    const Nodes row = builder.leaves(degree);
    builder.parent(row, true, builder.leaves(1)[0]);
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

/// The first threads finish at once; the others find their one node after a long wait.
Circuit uneven_rows() {
  CircuitBuilder builder;
  for (std::size_t i = 0; i < 61; ++i) {
    Nodes row(i < 37 ? i % 2 : 4 * i, 0);
    if (i >= 37) row.push_back(builder.leaves(1)[0]);
    builder.parent(row, true);
  }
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

}  // namespace

std::vector<GradeCase> grade_cases() {
  return {
      {"few-finds", "one row of three nodes", separate_rows(1, 3), "", {}},
      {"gates", "every gate with every input", every_gate(), "", {}},
      {"row-ends",
       "an unvisited node follows each row",
       decoys_after_rows(),
       "`<=` at a row's end: offsets[v + 1] is in the next row",
       {unreachable}},
      {"visited",
       "rows with visited nodes, loops and repeats",
       visited_neighbors(),
       "a visited neighbor must be left as it is, and a new one marked",
       {already_visited, repeated}},
      {"empty-frontier", "the frontier is empty", separate_rows(0, 0, 5), "", {}},
      {"uneven-rows",
       "some rows are far longer than others",
       uneven_rows(),
       "finds of long rows are lost; in a kernel, a barrier in divergent code does that",
       {lost}},
      {"contested",
       "many parents share their neighbors",
       contested_nodes(),
       "a visited test that is not atomic",
       {repeated}},
      {"overflow",
       "16,000 finds from 64 rows",
       separate_rows(64, 250),
       "losing the finds that overflow a queue",
       {lost}},
      {"prime-frontier",
       "1,009 frontier nodes",
       separate_rows(1009, 1),
       "a frontier that does not divide among the threads loses its remainder",
       {lost}},
      {"large-frontier",
       "50,021 frontier nodes",
       separate_rows(50'021, 1),
       "more frontier nodes than threads, or than an array holds",
       {lost}},
      {"hub",
       "a row of 70,000 nodes",
       separate_rows(1, 70'000),
       "a hub: a row's length can exceed any fixed buffer or 16-bit counter",
       {lost}},
      {"high-ids",
       "ids above 150,000",
       high_ids(),
       "high node ids: a narrow type or a fixed array size",
       {lost, unreachable, already_visited}},
  };
}

}  // namespace bfs::app
