// Single searches that take nodes and neighbors in NetworkX's order. Of several shortest paths they
// find the one that it finds, so no result depends on whether the backend took the call.

#pragma once

#include <limits>

#include "lazy_rows.hpp"

namespace bfs::python {

class OrderedSearch {
 public:
  /// In the time that NetworkX takes for an arc.
  static constexpr std::size_t kWorkOfNode = 8;
  static constexpr std::size_t kAnyWork = std::numeric_limits<std::size_t>::max();

  struct Step {
    NodeId node;
    NodeId parent;  ///< its place in the same queue
    Depth depth;
  };

  explicit OrderedSearch(LazyRows own) : rows(std::move(own)) {}

  // All give up once `work` is past `most_work`.

  /// The nodes in the order in which they are reached, the source first.
  std::span<const Step> spread(nb::handle source, bool inward, double cutoff,
                               std::size_t most_work);

  /// A shortest path, from both ends; empty if there is none.
  std::vector<NodeId> meet(nb::handle source, nb::handle target, std::size_t most_work);

  /// As `spread`, along arcs in either direction. It ends once it has `most_nodes`.
  std::span<const Step> component(nb::handle source, std::size_t most_nodes, std::size_t most_work);

  LazyRows rows;
  std::size_t work = 0;  ///< of the last search

 private:
  struct Side {
    std::vector<Step> queue;
    std::vector<NodeId> places;  ///< in the queue, by node; stale unless the queue agrees
    std::size_t head = 0;

    void begin(NodeId source);
    [[nodiscard]] bool has(NodeId v) const {
      return v < places.size() && places[v] < queue.size() && queue[places[v]].node == v;
    }
    void add(Step step);
    [[nodiscard]] std::size_t waiting() const { return queue.size() - head; }
    void append_way_back(NodeId v, std::vector<NodeId>& path) const;
  };

  /// Reads the row at the head of a queue, up to the first neighbor that `is_goal`, and returns it.
  template <class IsGoal>
  NodeId advance(Side& side, bool inward, std::size_t most_work, const IsGoal& is_goal);

  Side forward_;
  Side backward_;
};

}  // namespace bfs::python
