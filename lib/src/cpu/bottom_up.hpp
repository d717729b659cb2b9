#pragma once

#include <cstdint>
#include <span>

#include "bfs/search.hpp"
#include "core/buffer.hpp"

namespace bfs::cpu {

/// The reached nodes as a bitmap, and the level that follows when every other node looks for its
/// parent there.
class BottomUp {
 public:
  BottomUp(Rows in, std::span<Visit> visits, unsigned threads);

  /// The number of nodes that have an in-edge.
  [[nodiscard]] NodeId enterable_nodes() const { return enterable_nodes_; }

  /// Rebuilds the bitmaps from the visits. `gates` is empty unless some nodes are blocked.
  void load(std::span<const Node> gates, std::span<const NodeId> sources);

  /// Visits the next level at `depth`, and returns its size.
  NodeId advance(Depth depth);

  [[nodiscard]] std::span<const std::uint64_t> reached() const { return reached_; }
  [[nodiscard]] std::span<const std::uint64_t> reached_before() const { return before_; }

 private:
  NodeId find_parents(std::size_t first_word, std::size_t last_word, Depth depth);

  Rows in_;
  std::span<Visit> visits_;
  unsigned threads_;
  NodeId enterable_nodes_ = 0;
  Buffer<std::uint64_t> enterable_;
  Buffer<std::uint64_t> open_;  // enterable, and neither reached nor blocked at load()
  Buffer<std::uint64_t> reached_;
  Buffer<std::uint64_t> before_;
};

}  // namespace bfs::cpu
