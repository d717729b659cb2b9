#pragma once

#include <array>
#include <cstdint>
#include <span>

#include "base/buffer.hpp"
#include "bfs/search.hpp"

namespace bfs::cpu {

/// The reached nodes as a bitmap, and the level that follows when every other node looks for its
/// parent there.
class BottomUp {
 public:
  /// It may serve only a range of all nodes, which starts at a whole word. Rows and visits are then
  /// those of the range.
  BottomUp(Rows in, std::span<Visit> visits, NodeId first_node, NodeId all_nodes);

  /// What it allocates.
  static std::size_t bytes(NodeId nodes);

  /// The number of nodes that have an in-edge.
  [[nodiscard]] NodeId enterable_nodes() const { return enterable_nodes_; }

  /// Puts each node's first in-neighbors side by side, if there is room, so that most rows need not
  /// be read. That takes about as long as a search.
  void copy_heads();

  /// Rebuilds the bitmaps from the visits. `gates` is empty unless some nodes are blocked.
  void load(std::span<const Node> gates, std::span<const NodeId> sources);

  /// Visits the next level at `depth`, and returns its size.
  NodeId advance(Depth depth);

  [[nodiscard]] std::span<const std::uint64_t> reached() const { return reached_; }
  [[nodiscard]] std::span<const std::uint64_t> reached_before() const { return before_; }

  /// reached() among the words of all nodes. The others are the caller's to fill before advance().
  [[nodiscard]] std::span<std::uint64_t> reached_anywhere() { return all_reached_; }

 private:
  static constexpr unsigned kHeadLength = 4;
  using Head = std::array<NodeId, kHeadLength>;  // a shorter row repeats its last neighbor

  void settle(Edge edge, Depth depth);

  /// Returns how many nodes found a parent, and keeps those whose rows must be read.
  NodeId try_heads(NodeId* nodes, std::size_t& count, Depth depth);
  NodeId find_parents(std::size_t first_word, std::size_t last_word, Depth depth);

  Rows in_;
  std::span<Visit> visits_;
  NodeId enterable_nodes_ = 0;
  Buffer<Head> heads_;
  Buffer<std::uint64_t> bitmaps_;  // the next four, end to end
  std::span<std::uint64_t> enterable_;
  std::span<std::uint64_t> open_;  // enterable, and neither reached nor blocked at load()
  std::span<std::uint64_t> all_reached_;
  std::span<std::uint64_t> all_before_;
  std::span<std::uint64_t> reached_;  // the range's words of those two
  std::span<std::uint64_t> before_;
};

}  // namespace bfs::cpu
