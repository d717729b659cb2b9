#include "lab/launch_facts.hpp"

#include <map>
#include <vector>

namespace bfs::app {

EdgeCount overflowing_finds(const Circuit& circuit, LaunchShape shape) {
  std::vector<bool> found(circuit.nodes.size());
  std::map<std::size_t, EdgeCount> finds_by_block;
  EdgeCount overflowing = 0;
  for (std::size_t i = 0; i < circuit.frontier.size(); ++i) {
    EdgeCount& finds = finds_by_block[i / shape.block_size % shape.blocks];
    const NodeId parent = circuit.frontier[i];
    for (EdgeCount e = circuit.offsets[parent]; e < circuit.offsets[parent + 1]; ++e) {
      const NodeId v = circuit.neighbors[e];
      if (circuit.nodes[v].visited || found[v]) continue;
      found[v] = true;
      overflowing += ++finds > shape.queue_capacity ? 1 : 0;
    }
  }
  return overflowing;
}

}  // namespace bfs::app
