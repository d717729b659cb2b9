#pragma once

#include <span>
#include <vector>

#include "base/short_loops.hpp"
#include "bfs/search.hpp"
#include "search/cpu/frontier.hpp"

namespace bfs::cpu {

/// A listed frontier, and the level that follows from it by claiming its neighbors.
class TopDown {
 public:
  /// It may serve only a range of all nodes. Rows, visits and the frontier are then the range's.
  TopDown(const Graph& graph, std::span<Visit> visits, NodeId first_node, NodeId all_nodes);

  /// The most that it allocates: a place in the frontier for every node, in lists that double.
  static std::size_t most_bytes(NodeId nodes) {
    return 2 * (sizeof(NodeId) + sizeof(Frontier::Row)) * nodes;
  }

  void assign(std::span<const NodeId> nodes);

  /// The frontier becomes the nodes whose bit is set in `now` and not in `before`.
  void assign_difference(std::span<const std::uint64_t> now, std::span<const std::uint64_t> before);

  /// Visits the frontier's unvisited neighbors at `depth`, and makes them the frontier.
  void advance(Depth depth);

  /// After advance() in a range: the edges that lead out of it, for their ends' owners to claim.
  std::span<const Edge> leaving_edges();

  /// Takes such edges from other ranges, and adds what they find to the frontier.
  void claim_arrived(std::span<const Edge> edges, Depth depth);

  /// Appends the frontier.
  void copy_nodes(std::vector<NodeId>& nodes) const;

  [[nodiscard]] NodeId nodes() const { return frontier_.nodes(); }

  /// After a level of many edges they are counted only on request, since the next may go bottom-up.
  [[nodiscard]] bool knows_edges() const { return knows_edges_; }
  EdgeCount edges();

 private:
  /// Edges from one thread to the owner of their targets.
  struct alignas(64) Mailbox {
    std::vector<Edge> edges;
  };

  template <bool kIsAlone>
  void claim_directly(Depth depth, unsigned workers);
  void claim_by_mail(Depth depth);
  void take_next(unsigned workers);

  Rows out_;
  NodeId first_node_;
  bool is_range_;
  EdgeCount dead_end_degree_;  // in an undirected graph, a found node's only edge leads back
  std::span<Visit> visits_;
  unsigned threads_;
  ShortLoops levels_;
  Frontier frontier_;
  Frontier next_;
  std::vector<Mailbox> mail_;     // by sender, then by owner
  std::vector<Mailbox> leaving_;  // by sender
  bool knows_edges_ = true;
};

}  // namespace bfs::cpu
