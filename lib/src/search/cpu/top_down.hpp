#pragma once

#include <span>
#include <vector>

#include "bfs/search.hpp"

namespace bfs::cpu {

/// A frontier as lists of rows, and the level that follows from it by claiming their neighbors.
class TopDown {
 public:
  TopDown(Rows out, std::span<Visit> visits);

  /// The most that it allocates: a place in the frontier for every node, in lists that double.
  static std::size_t most_bytes(NodeId nodes) { return 2 * (sizeof(NodeId) + sizeof(Row)) * nodes; }

  void assign(std::span<const NodeId> nodes);

  /// The frontier becomes the nodes whose bit is set in `now` and not in `before`.
  void assign_difference(std::span<const std::uint64_t> now, std::span<const std::uint64_t> before);

  /// Visits the frontier's unvisited neighbors at `depth`, and makes them the frontier.
  void advance(Depth depth);

  /// Appends the frontier.
  void copy_nodes(std::vector<NodeId>& nodes) const;

  [[nodiscard]] NodeId nodes() const { return nodes_; }
  [[nodiscard]] EdgeCount edges() const { return edges_; }

 private:
  struct Row {
    const NodeId* neighbors;
    NodeId degree;
    NodeId node;
  };

  /// One thread's part of a level. It has its own cache lines, and keeps its memory.
  struct alignas(128) Share {
    std::vector<NodeId> found;
    std::vector<Row> rows;
    std::vector<Row> hubs;
    EdgeCount edges = 0;
    NodeId longest_row = 0;
  };

  class Claimer;

  void look_up_rows(Share& share) const;
  void expand_rows(std::size_t first, std::size_t last, Claimer& claimer) const;
  void take_next(unsigned workers);

  Rows out_;
  std::span<Visit> visits_;
  unsigned threads_;
  std::vector<Share> frontier_;
  std::vector<Share> next_;
  std::vector<std::span<const Row>> lists_;  // the frontier's rows, by the thread that found them
  std::vector<Row> hubs_;
  std::size_t row_count_ = 0;
  NodeId longest_row_ = 0;
  NodeId nodes_ = 0;
  EdgeCount edges_ = 0;
};

}  // namespace bfs::cpu
