// A graph that is split among ranks: each owns a range of nodes, and their rows. A process that
// works alone has one part, which is the whole graph.

#pragma once

#include <algorithm>
#include <functional>

#include "base/peers.hpp"
#include "graph/graph_facts.hpp"

namespace bfs {

struct Ranges {
  /// So that no two ranks share a word of a bitmap.
  static constexpr NodeId kAlignment = 64;

  /// weight_before(v) is the weight of all nodes below v. A single rank never asks.
  static Ranges of_equal_weight(NodeId nodes, unsigned ranks,
                                const std::function<std::uint64_t(NodeId)>& weight_before);

  [[nodiscard]] unsigned owner(NodeId v) const {
    return static_cast<unsigned>(std::ranges::upper_bound(starts, v) - starts.begin() - 1);
  }

  std::vector<NodeId> starts{0};  ///< and at the end the number of nodes
};

struct GraphPart {
  /// Every rank passes its own rows.
  GraphPart(Graph own_rows, const Peers& all = Peers::alone());

  [[nodiscard]] NodeId all_nodes() const { return ranges.starts.back(); }
  [[nodiscard]] bool owns(NodeId v) const { return v - first < rows.node_count(); }

  // These are of the whole graph, so every rank must call them. `visits` are those of its own
  // nodes.
  [[nodiscard]] GraphSize size() const {
    return {all_nodes(), peers.sum(rows.arc_count()), rows.directed()};
  }
  [[nodiscard]] EdgeCount out_degree(NodeId v) const {
    return peers.sum(owns(v) ? rows.out()[v - first].size() : 0);
  }
  [[nodiscard]] NodeId widest_node() const;
  [[nodiscard]] std::vector<NodeId> path_to(std::span<const Visit> visits, NodeId target) const;

  const Peers& peers;
  Ranges ranges;
  NodeId first;

  /// Row i is that of node first + i, and holds the whole graph's ids. So unlike a whole graph's,
  /// the in-rows are not the out-rows turned around, and may hold another number of arcs.
  Graph rows;
};

}  // namespace bfs
