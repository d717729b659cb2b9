#pragma once

#include <memory>
#include <span>

#include "bfs/types.hpp"

namespace bfs {

struct Edge {
  NodeId from;
  NodeId to;
};

/// A view of a graph in CSR form.
struct Rows {
  std::span<const EdgeCount> offsets;  ///< one more than there are nodes
  std::span<const NodeId> neighbors;

  std::span<const NodeId> operator[](NodeId v) const {
    return neighbors.subspan(offsets[v], offsets[v + 1] - offsets[v]);
  }
};

/// An immutable graph whose rows are sorted and hold no loops or repeats. Copies share storage.
class Graph {
 public:
  /// Directed graphs, from a copy of the input in any order. Both throw InputError.
  static Graph from_edges(NodeId node_count, std::span<const Edge> edges);
  static Graph from_rows(Rows rows);

  /// Uses the caller's arrays, which must outlive the graph unchanged. Rows must ascend, with no
  /// loops or repeats, and `in` must be the transpose of `out`. For an undirected graph pass the
  /// same rows twice. Throws InputError.
  static Graph borrow(Rows out, Rows in);

  [[nodiscard]] NodeId node_count() const { return static_cast<NodeId>(out_.offsets.size() - 1); }

  /// An undirected edge is two arcs.
  [[nodiscard]] EdgeCount arc_count() const { return out_.neighbors.size(); }
  [[nodiscard]] bool directed() const {
    return out_.offsets.data() != in_.offsets.data() ||
           out_.neighbors.data() != in_.neighbors.data();
  }
  [[nodiscard]] const Rows& out() const { return out_; }
  [[nodiscard]] const Rows& in() const { return in_; }

  /// With every arc turned around. Nothing is copied.
  [[nodiscard]] Graph reversed() const;

  /// With every arc in both directions.
  [[nodiscard]] Graph undirected() const;

 private:
  friend struct GraphFactory;
  Graph() = default;

  std::shared_ptr<const void> storage_;
  Rows out_;
  Rows in_;
};

}  // namespace bfs
