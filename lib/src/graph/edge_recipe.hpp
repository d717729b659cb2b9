#pragma once

#include <cstdint>

#include "base/buffer.hpp"
#include "graph/family_models.hpp"
#include "graph/generate.hpp"
#include "graph/random_draws.hpp"

namespace bfs {

/// Edge i of a graph as a pure function of i, so that any thread on any device can draw it.
/// A draw that gives no edge comes out as a loop.
class EdgeRecipe {
 public:
  /// Throws InputError if the graph would be too large.
  explicit EdgeRecipe(const GraphRecipe& recipe);

  [[nodiscard]] BFS_HOST_DEVICE NodeId nodes() const { return nodes_; }
  [[nodiscard]] BFS_HOST_DEVICE EdgeCount draws() const { return draws_; }
  [[nodiscard]] bool directed() const { return recipe_.directed; }

  BFS_HOST_DEVICE Edge operator()(EdgeCount i) const {
    const Edge edge = draw(i);
    return recipe_.shuffled ? Edge{shuffle(edge.from), shuffle(edge.to)} : edge;
  }

 private:
  [[nodiscard]] BFS_HOST_DEVICE Edge draw(EdgeCount i) const {
    const FamilyModels models{recipe_.size, random_};
    switch (recipe_.kind) {
      case GraphKind::kron:
        return kron_edge(i);
      case GraphKind::maze: {
        const Edge edge = grid_edge(i, 2);
        return is_wall(edge.from) || is_wall(edge.to) ? Edge{0, 0} : edge;
      }
      case GraphKind::mesh:
        return grid_edge(i, 3);
      case GraphKind::star:
        return {0, static_cast<NodeId>(i)};
      case GraphKind::road:
        return models.road(i);
      case GraphKind::chip:
        return models.chip(i);
      case GraphKind::small_world:
        return models.small_world(i);
      case GraphKind::tree:
        return models.tree(i);
      case GraphKind::social:
        return models.social(i);
      case GraphKind::web:
        return models.web(i);
      default:
        return uniform_or_tail_edge(i);
    }
  }

  [[nodiscard]] BFS_HOST_DEVICE Edge uniform_or_tail_edge(EdgeCount i) const {
    const NodeId last = (1U << recipe_.size) - 1;
    const EdgeCount uniform_draws = EdgeCount{recipe_.edge_factor} << recipe_.size;
    if (i < uniform_draws) {
      return {static_cast<NodeId>(random_(2 * i)) & last,
              static_cast<NodeId>(random_(2 * i + 1)) & last};
    }
    const NodeId from = last + static_cast<NodeId>(i - uniform_draws);
    return {from, from + 1};
  }

  [[nodiscard]] BFS_HOST_DEVICE bool is_wall(NodeId cell) const { return random_(cell) % 100 < 20; }

  /// Picks a quadrant of the adjacency matrix for each bit, with odds 57, 19, 19 and 5 in 100.
  [[nodiscard]] BFS_HOST_DEVICE Edge kron_edge(EdgeCount i) const {
    NodeId from = 0;
    NodeId to = 0;
    for (unsigned bit = 0; bit < recipe_.size; ++bit) {
      const std::uint64_t percent = random_(64 * i + bit) % 100;
      const unsigned quadrant = static_cast<unsigned>(percent >= 57) +
                                static_cast<unsigned>(percent >= 76) +
                                static_cast<unsigned>(percent >= 95);
      from = from << 1 | quadrant >> 1;
      to = to << 1 | (quadrant & 1);
    }
    return {shuffle(from), shuffle(to)};  // or the hubs would all have low ids
  }

  /// A permutation of the nodes: one that lands outside them is scrambled on until it is back.
  [[nodiscard]] BFS_HOST_DEVICE NodeId shuffle(NodeId v) const {
    do {
      v = scramble(v, id_bits_);
    } while (v >= nodes_);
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

  GraphRecipe recipe_;
  RandomDraws random_;
  NodeId nodes_ = 0;
  unsigned id_bits_ = 0;
  EdgeCount draws_ = 0;
};

/// One of so many equal shares of the edges, loops included.
Buffer<Edge> draw_edges(const EdgeRecipe& recipe, unsigned share, unsigned shares);

}  // namespace bfs
