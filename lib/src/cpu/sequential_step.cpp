#include "cpu/sequential_step.hpp"

#include <algorithm>

#include "bfs/tools/stopwatch.hpp"
#include "core/gates.hpp"

namespace bfs::cpu {

StepResult sequential_step(const Circuit& circuit) {
  StepResult result;
  std::vector<Node> nodes = circuit.nodes;
  result.next_level.reserve(std::min(nodes.size(), circuit.neighbors.size()));

  tools::Stopwatch watch;
  for (const NodeId parent : circuit.frontier) {
    const bool signal = nodes[parent].output == 1;
    for (EdgeCount e = circuit.offsets[parent]; e < circuit.offsets[parent + 1]; ++e) {
      const NodeId neighbor = circuit.neighbors[e];
      Node& node = nodes[neighbor];
      if (node.visited) continue;
      node.visited = true;
      node.output = evaluate(node.gate, signal, node.input) ? 1 : 0;
      result.next_level.push_back(neighbor);
    }
  }
  result.step_ms = watch.lap_ms();

  result.outputs.resize(nodes.size());
  std::ranges::transform(nodes, result.outputs.begin(), &Node::output);
  return result;
}

}  // namespace bfs::cpu
