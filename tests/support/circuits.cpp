#include "support/circuits.hpp"

#include <random>

namespace bfs::test {

CircuitFiles SmallLab::write(Scratch& folder) const {
  return {folder.write("in1", text[0]), folder.write("in2", text[1]), folder.write("in3", text[2]),
          folder.write("in4", text[3])};
}

Circuit awkward_circuit(std::uint32_t seed) {
  std::mt19937 random(seed);
  const auto below = [&](std::size_t limit) { return static_cast<NodeId>(random() % limit); };
  const NodeId nodes = 1 + below(seed % 4 == 3 ? 40 : 6000);
  const NodeId usual_degree = 1 + below(12);
  const NodeId visited_percent = 1 + below(60);
  const bool has_hubs = seed % 2 == 0;

  Circuit circuit;
  std::vector<NodeId> eligible;
  for (NodeId v = 0; v < nodes; ++v) {
    Node node{.visited = below(100) < visited_percent,
              .gate = static_cast<Gate>(below(6)),
              .input = below(2) == 1};
    // Now and then a visited node has no output, or an unvisited one has.
    if (node.visited != (below(20) == 0)) node.output = static_cast<std::int8_t>(below(2));
    if (node.visited && node.output != kNoOutput) eligible.push_back(v);
    circuit.nodes.push_back(node);

    const NodeId degree = has_hubs && below(100) == 0 ? below(3000) : below(usual_degree + 1);
    for (NodeId i = 0; i < degree; ++i) circuit.neighbors.push_back(below(nodes));
    circuit.offsets.push_back(circuit.neighbors.size());
  }
  const NodeId frontier = eligible.empty() || seed % 16 == 5 ? 0 : below(2 * eligible.size()) + 1;
  for (NodeId i = 0; i < frontier; ++i)
    circuit.frontier.push_back(eligible[below(eligible.size())]);
  return circuit;
}

}  // namespace bfs::test
