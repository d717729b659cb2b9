// What a launch shape of the lab's two kernels comes to.

#include <algorithm>
#include <map>

#include "bfs/tools/step_benchmark.hpp"
#include "core/arithmetic.hpp"
#include "cuda/backend.hpp"

namespace bfs::tools {

LaunchShape with_default_grid(LaunchShape shape, std::size_t frontier_size) {
  constexpr unsigned kDefaultBlockSize = 128;
  if (shape.block_size == 0) shape.block_size = kDefaultBlockSize;
  if (shape.blocks == 0) {
    shape.blocks =
        std::max(1U, static_cast<unsigned>(ceil_div<std::size_t>(frontier_size, shape.block_size)));
  }
  return shape;
}

unsigned blocks_per_multiprocessor(LaunchShape shape) {
  return shape.queue_capacity == 0 ? cuda::global_queue_occupancy(shape)
                                   : cuda::block_queue_occupancy(shape);
}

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

}  // namespace bfs::tools
