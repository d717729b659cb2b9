// Up to 512 searches that share each pass over the edges (Then et al., VLDB 2014).
//
// A node has a mask of the searches that have reached it. In each level it takes the OR of its
// in-neighbors' masks, and stops reading its row when no live search is missing. Levels read one
// array of masks and write the other; a node that does not change is not written, so what it has
// seen is the OR of the two.

#pragma once

#include <array>

#include "base/buffer.hpp"
#include "batch/cpu/pull.hpp"

namespace bfs::cpu {

class SharedPass {
 public:
  SharedPass(const Graph& graph, VectorWidth vectors);

  /// Nearly all is in the masks.
  static std::size_t bytes(NodeId nodes) { return 2 * sizeof(Mask) * nodes; }

  /// On all of thread_count(). A matrix must hold kUnreached.
  void search(const Searches& searches);

  Histogram histogram;

 private:
  void reset();
  void mark_near(const std::uint64_t* changed);
  PassFinds pull_level(const PassLevel& level);

  Graph graph_;
  VectorWidth vectors_;
  std::array<Buffer<Mask>, 2> masks_;
  std::array<Buffer<std::uint64_t>, 2> changed_;  // in the level before, and in this one
  Buffer<std::uint64_t> open_;                    // nodes that some live search may still reach
  Buffer<std::uint64_t> near_;                    // out-neighbors of the changed nodes
};

}  // namespace bfs::cpu
