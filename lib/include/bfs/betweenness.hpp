// Betweenness: the share of the shortest paths between each two nodes that run through a node, or
// along an edge, added up over all such pairs.

#pragma once

#include <cmath>
#include <cstddef>
#include <vector>

namespace bfs {

struct BetweennessOptions {
  bool of_edges = false;
  bool with_endpoints = false;  ///< a path counts for the nodes at its ends too
  bool normalized = false;      ///< divided by the number of pairs, as in NetworkX
  bool with_errors = false;     ///< for Betweenness::standard_error()
};

/// A sum in fixed point, which is the same in any order.
struct ExactSum {
  static constexpr int kFractionBits = 58;
  __extension__ using Units = __int128;

  [[nodiscard]] double value() const {
    return std::ldexp(static_cast<double>(units), -kFractionBits);
  }

  Units units = 0;
};

/// What some sources add to each node's betweenness, or to each edge's. Edges come in the order of
/// Graph::out(), and an undirected one once, from its lower node.
struct Betweenness {
  [[nodiscard]] std::size_t size() const { return sums.size(); }
  [[nodiscard]] double operator[](std::size_t i) const { return sums[i].value() * scale; }

  /// If the sources are distinct and drawn at random, (*this)[i] * nodes / sources estimates the
  /// betweenness. This is its standard error. It needs two sources or more, and `with_errors`.
  [[nodiscard]] double standard_error(std::size_t i, std::size_t sources, std::size_t nodes) const;

  // Adding up these, for the parts of a list of sources, gives exactly the result of the whole
  // list.
  std::vector<ExactSum> sums;
  std::vector<ExactSum> squares;

  double scale = 1;
};

}  // namespace bfs
