// Orders sources so that those close to each other come together. A search grows from one node
// until it has met a group of sources. The next starts where that one stopped, and enters no node
// that an earlier one took.

#include "batch/nearby.hpp"

#include <algorithm>
#include <numeric>

namespace bfs {
namespace {

class BallGrower {
 public:
  BallGrower(const Graph& graph, std::span<const NodeId> sources, std::size_t group)
      : graph_(graph),
        group_(group),
        first_position_(graph.node_count(), kNoPosition),
        next_position_(sources.size()),
        is_taken_(graph.node_count()) {
    for (std::size_t i = sources.size(); i-- > 0;) {
      next_position_[i] = first_position_[sources[i]];
      first_position_[sources[i]] = i;
    }
  }

  /// Covers all that is connected to `root`.
  void cover(NodeId root) {
    for (edge_ = {root}; !edge_.empty() && order.size() < next_position_.size();) {
      const NodeId seed = edge_.back();
      edge_.pop_back();
      grow(seed);
    }
  }

  std::vector<std::size_t> order;

 private:
  static constexpr std::size_t kNoPosition = ~std::size_t{0};

  void grow(NodeId seed) {
    const std::size_t full = (order.size() / group_ + 1) * group_;
    queue_.clear();
    take(seed);
    std::size_t head = 0;
    for (; head < queue_.size() && order.size() < full; ++head) {
      const NodeId v = queue_[head];
      for (auto i = first_position_[v]; i != kNoPosition; i = next_position_[i]) order.push_back(i);
      for (const NodeId neighbor : graph_.out()[v]) take(neighbor);
      if (!graph_.directed()) continue;
      for (const NodeId neighbor : graph_.in()[v]) take(neighbor);
    }
    for (std::size_t i = queue_.size(); i-- > head;) {
      is_taken_[queue_[i]] = false;
      edge_.push_back(queue_[i]);
    }
  }

  void take(NodeId v) {
    if (is_taken_[v]) return;
    is_taken_[v] = true;
    queue_.push_back(v);
  }

  const Graph& graph_;
  std::size_t group_;
  std::vector<std::size_t> first_position_;  // of a node in the sources; its repeats are chained
  std::vector<std::size_t> next_position_;
  std::vector<bool> is_taken_;
  std::vector<NodeId> queue_;
  std::vector<NodeId> edge_;
};

}  // namespace

std::vector<std::size_t> nearby_order(const Graph& graph, std::span<const NodeId> sources,
                                      std::size_t group) {
  BallGrower grower(graph, sources, group);
  for (const NodeId source : sources) grower.cover(source);
  return std::move(grower.order);
}

}  // namespace bfs
