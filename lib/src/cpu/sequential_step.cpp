#include "cpu/sequential_step.hpp"

#include <algorithm>
#include <utility>

#include "bfs/tools/stopwatch.hpp"
#include "core/gates.hpp"

namespace bfs::cpu {

namespace {

void visit_level(const Circuit& wiring, std::span<const NodeId> frontier, std::vector<Node>& nodes,
                 std::vector<NodeId>& next_level) {
  for (const NodeId parent : frontier) {
    const bool signal = nodes[parent].output == 1;
    for (EdgeCount e = wiring.offsets[parent]; e < wiring.offsets[parent + 1]; ++e) {
      const NodeId neighbor = wiring.neighbors[e];
      Node& node = nodes[neighbor];
      if (node.visited) continue;
      node.visited = true;
      node.output = evaluate(node.gate, signal, node.input) ? 1 : 0;
      next_level.push_back(neighbor);
    }
  }
}

std::vector<std::int8_t> outputs_of(const std::vector<Node>& nodes) {
  std::vector<std::int8_t> outputs(nodes.size());
  std::ranges::transform(nodes, outputs.begin(), &Node::output);
  return outputs;
}

class CpuStepEngine final : public StepEngine {
 public:
  explicit CpuStepEngine(Circuit circuit) : circuit_(std::move(circuit)) {}

  std::vector<NodeId> step(std::span<const NodeId> frontier) override {
    std::vector<NodeId> next_level;
    visit_level(circuit_, frontier, circuit_.nodes, next_level);
    return next_level;
  }
  std::vector<std::int8_t> outputs() override { return outputs_of(circuit_.nodes); }

 private:
  Circuit circuit_;
};

}  // namespace

StepResult sequential_step(const Circuit& circuit) {
  StepResult result;
  std::vector<Node> nodes = circuit.nodes;
  result.next_level.reserve(std::min(nodes.size(), circuit.neighbors.size()));
  tools::Stopwatch watch;
  visit_level(circuit, circuit.frontier, nodes, result.next_level);
  result.step_ms = watch.lap_ms();
  result.outputs = outputs_of(nodes);
  return result;
}

std::unique_ptr<StepEngine> make_step_engine(const Circuit& circuit) {
  return std::make_unique<CpuStepEngine>(circuit);
}

}  // namespace bfs::cpu
