// Makes seeded circuits for the lab.
//
// Only the engine's raw output is used: the standard fixes that, but not its distributions or
// std::shuffle, and a seed must give one circuit everywhere.

#include <numeric>
#include <random>
#include <utility>

#include "bfs/error.hpp"
#include "graph/gates.hpp"
#include "lab/generate_circuit.hpp"

namespace bfs::app {
namespace {

NodeId below(NodeId limit, std::mt19937& random) { return static_cast<NodeId>(random() % limit); }

void add_node(Circuit& circuit, bool in_frontier, std::mt19937& random) {
  Node node;
  node.gate = static_cast<Gate>(below(kGateCount, random));
  node.input = below(2, random) == 1;
  if (in_frontier) {
    node.visited = true;
    node.output = static_cast<std::int8_t>(below(2, random));
    circuit.frontier.push_back(static_cast<NodeId>(circuit.nodes.size()));
  }
  circuit.nodes.push_back(node);
}

}  // namespace

Circuit course_circuit(std::uint32_t seed) {
  constexpr NodeId kNodes = 200'000;
  constexpr NodeId kWiredNodes = 50'000;
  constexpr NodeId kDegree = 5;
  std::mt19937 random(seed);
  Circuit circuit;

  circuit.neighbors.resize(kWiredNodes);
  std::iota(circuit.neighbors.begin(), circuit.neighbors.end(), 0);
  for (NodeId i = kWiredNodes - 1; i > 0; --i) {
    std::swap(circuit.neighbors[i], circuit.neighbors[below(i + 1, random)]);
  }
  for (NodeId v = 0; v < kNodes; ++v) {
    add_node(circuit, v < kWiredNodes && v % kDegree == 0, random);
    circuit.offsets.push_back(circuit.frontier.size() * kDegree);
  }
  return circuit;
}

Circuit random_circuit(const RandomCircuit& shape, std::uint32_t seed) {
  if (shape.nodes > kMaxNodes || shape.frontier_stride == 0) {
    throw InputError("a random circuit needs under 2^31 - 1 nodes and a frontier stride above 0");
  }
  std::mt19937 random(seed);
  Circuit circuit;
  for (NodeId v = 0; v < shape.nodes; ++v) {
    const bool in_frontier = v % shape.frontier_stride == 0;
    add_node(circuit, in_frontier, random);
    unsigned degree = in_frontier ? shape.frontier_degree : shape.other_degree;
    if (in_frontier && shape.hub_stride != 0 && v % shape.hub_stride == 0) {
      degree = shape.hub_degree;
    }
    for (; degree > 0; --degree) circuit.neighbors.push_back(below(shape.nodes, random));
    circuit.offsets.push_back(circuit.neighbors.size());
  }
  return circuit;
}

}  // namespace bfs::app
