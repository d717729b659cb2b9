#pragma once

#include <array>
#include <vector>

#include "base/buffer.hpp"
#include "bfs/batch.hpp"

namespace bfs::cpu {

/// Searches from both ends of a pair, on one thread. It costs what it touches.
class TwoEnded {
 public:
  explicit TwoEnded(const Graph& graph);

  static std::size_t most_bytes(NodeId nodes) {
    return (sizeof(Marks) + 2 * sizeof(NodeId)) * nodes;
  }

  /// Returns the distance, and sets `path` unless it is null. It gives up before a level that
  /// would take it past `most_arcs`, and then counts that many as read.
  Depth meet(Pair pair, std::vector<NodeId>* path, EdgeCount most_arcs);

  EdgeCount arcs_read = 0;

 private:
  /// For each side a node's depth + 1, or 0.
  using Marks = std::array<Depth, 2>;

  struct Side {
    Rows rows;
    std::vector<NodeId> queue{};
    std::vector<std::size_t> level_starts{};
    EdgeCount frontier_arcs = 0;

    [[nodiscard]] Depth depth() const { return static_cast<Depth>(level_starts.size() - 1); }
    [[nodiscard]] std::span<const NodeId> level(Depth at) const;
  };

  [[nodiscard]] bool last_excludes(unsigned side, NodeId end, NodeId other) const;
  bool advance(unsigned side, bool finds_all_meetings);
  void extend_forward_marks(Depth distance);
  [[nodiscard]] NodeId lowest_parent(NodeId v, Depth depth) const;

  std::array<Side, 2> sides_;
  ZeroedArray<Marks> marks_;  // of the last meeting, until the next
  bool is_last_apart_ = false;
};

}  // namespace bfs::cpu
