#pragma once

#include <vector>

#include "base/buffer.hpp"
#include "batch/batch_engine.hpp"

namespace bfs::cpu {

/// The plain search with a queue, on one thread. It costs what it touches, its clean-up included.
class QueueSearch {
 public:
  explicit QueueSearch(Rows out);

  static std::size_t most_bytes(NodeId nodes) {
    return (sizeof(bool) + 2 * sizeof(NodeId) + sizeof(Depth)) * nodes;
  }

  /// Of one source. A matrix must hold kUnreached.
  void search(const Searches& one);

  /// In ascending order.
  std::vector<Distance> neighborhood(NodeId source, Depth max_depth);

  /// The nodes whose rows a search reads, and their arcs. It stops counting once they are `enough`.
  EdgeCount work(NodeId source, Depth max_depth, EdgeCount enough);

  Histogram histogram;

 private:
  template <class Visit>
  void for_each_level(NodeId source, const Visit& visit);

  Rows out_;
  ZeroedArray<bool> is_reached_;
  ZeroedArray<NodeId> queue_;
  ZeroedArray<Depth> depths_;  // for neighborhoods only
  std::vector<NodeId> spare_;
  std::size_t unchecked_nodes_ = 0;
};

}  // namespace bfs::cpu
