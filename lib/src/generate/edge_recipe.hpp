#pragma once

#include <cstdint>

#include "bfs/tools/generate_graph.hpp"
#include "core/arithmetic.hpp"

namespace bfs {

/// Edge i of a graph as a pure function of i, so that any thread on any device can draw it.
/// A draw that gives no edge comes out as a loop.
class EdgeRecipe {
 public:
  /// Throws InputError if the graph would be too large.
  explicit EdgeRecipe(const tools::GraphRecipe& recipe);

  [[nodiscard]] BFS_HOST_DEVICE NodeId nodes() const { return nodes_; }
  [[nodiscard]] BFS_HOST_DEVICE EdgeCount draws() const { return draws_; }
  [[nodiscard]] bool directed() const { return recipe_.directed; }

  BFS_HOST_DEVICE Edge operator()(EdgeCount i) const {
    switch (recipe_.kind) {
      case tools::GraphKind::kron:
        return kron_edge(i);
      case tools::GraphKind::uniform:
        return {static_cast<NodeId>(random(2 * i)) & (nodes_ - 1),
                static_cast<NodeId>(random(2 * i + 1)) & (nodes_ - 1)};
      case tools::GraphKind::maze: {
        const Edge edge = grid_edge(i, 2);
        return is_wall(edge.from) || is_wall(edge.to) ? Edge{0, 0} : edge;
      }
      default:
        return grid_edge(i, 3);
    }
  }

 private:
  [[nodiscard]] BFS_HOST_DEVICE std::uint64_t random(std::uint64_t counter) const {
    return mix(counter + stream_);
  }

  [[nodiscard]] BFS_HOST_DEVICE bool is_wall(NodeId cell) const { return random(cell) % 100 < 20; }

  /// Picks a quadrant of the adjacency matrix for each bit, with odds 57, 19, 19 and 5 in 100.
  [[nodiscard]] BFS_HOST_DEVICE Edge kron_edge(EdgeCount i) const {
    NodeId from = 0;
    NodeId to = 0;
    for (unsigned bit = 0; bit < recipe_.size; ++bit) {
      const std::uint64_t percent = random(64 * i + bit) % 100;
      const unsigned quadrant = static_cast<unsigned>(percent >= 57) +
                                static_cast<unsigned>(percent >= 76) +
                                static_cast<unsigned>(percent >= 95);
      from = from << 1 | quadrant >> 1;
      to = to << 1 | (quadrant & 1);
    }
    return {scramble(from), scramble(to)};
  }

  /// Renumbers the nodes, so that the hubs are not all at low ids.
  [[nodiscard]] BFS_HOST_DEVICE NodeId scramble(NodeId v) const {
    for (NodeId round = 0; round < 3; ++round) {
      v = (v * 0x9E37'79B1 + 12345 + round) & (nodes_ - 1);
      v ^= v >> (recipe_.size + static_cast<unsigned>(recipe_.size == 1)) / 2;
    }
    return v;
  }

  /// From a cell to the next along one axis.
  [[nodiscard]] BFS_HOST_DEVICE Edge grid_edge(EdgeCount i, unsigned axes) const {
    const auto cell = static_cast<NodeId>(i / axes);
    NodeId stride = 1;
    for (auto axis = i % axes; axis > 0; --axis) stride *= recipe_.size;
    const bool at_border = cell / stride % recipe_.size == recipe_.size - 1;
    return {cell, at_border ? cell : cell + stride};
  }

  tools::GraphRecipe recipe_;
  std::uint64_t stream_;
  NodeId nodes_ = 0;
  EdgeCount draws_ = 0;
};

}  // namespace bfs
