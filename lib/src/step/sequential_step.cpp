#include <algorithm>

#include "base/stopwatch.hpp"
#include "graph/gates.hpp"
#include "step/step_engine.hpp"

namespace bfs {
namespace {

void visit_level(const Circuit& circuit, std::vector<Node>& nodes,
                 std::vector<NodeId>& next_level) {
  for (const NodeId parent : circuit.frontier) {
    const bool signal = nodes[parent].output == 1;
    for (EdgeCount e = circuit.offsets[parent]; e < circuit.offsets[parent + 1]; ++e) {
      const NodeId neighbor = circuit.neighbors[e];
      Node& node = nodes[neighbor];
      if (node.visited) continue;
      node.visited = true;
      node.output = evaluate(node.gate, signal, node.input) ? 1 : 0;
      next_level.push_back(neighbor);
    }
  }
}

class CpuStepEngine final : public StepEngine {
 public:
  CpuStepEngine(const Circuit& circuit, Levels levels)
      : copy_(levels == Levels::all ? circuit : Circuit()),
        circuit_(levels == Levels::all ? copy_ : circuit),
        nodes_(circuit.nodes) {
    next_level_.reserve(std::min(nodes_.size(), circuit.neighbors.size()));
  }

  double step() override {
    next_level_.clear();
    Stopwatch watch;
    visit_level(circuit_, nodes_, next_level_);
    return watch.lap_ms();
  }

  void reset() override { nodes_ = circuit_.nodes; }

  void advance(std::span<const NodeId> frontier) override {
    copy_.frontier.assign(frontier.begin(), frontier.end());
  }

  std::vector<NodeId> next_level() override { return next_level_; }

  std::vector<std::int8_t> outputs() override {
    std::vector<std::int8_t> outputs(nodes_.size());
    std::ranges::transform(nodes_, outputs.begin(), &Node::output);
    return outputs;
  }

 private:
  Circuit copy_;
  const Circuit& circuit_;
  std::vector<Node> nodes_;
  std::vector<NodeId> next_level_;
};

}  // namespace

std::unique_ptr<StepEngine> make_sequential_engine(const Circuit& circuit, Levels levels) {
  return std::make_unique<CpuStepEngine>(circuit, levels);
}

}  // namespace bfs
