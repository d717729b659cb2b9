// One search over many ranks, a level at a time. Only a node's owner claims it, by the keys of
// search/key.hpp, so the result is that of one process.
//
// Bottom-up, the ranks join their bitmaps of reached nodes, and each looks for its own nodes'
// parents. Top-down, which is chosen only for few edges, each arc out of the frontier goes to its
// target's owner. So a rank needs its own rows and no other index of them.

#pragma once

#include "graph/degree_profile.hpp"
#include "mpi/part_engine.hpp"
#include "search/search_engine.hpp"

namespace bfs::mpi {

class JointSearch {
 public:
  JointSearch(World& world, const GraphPart& part, const SearcherOptions& options);

  /// Every rank passes the same query, which has no gates. Returns the milliseconds taken.
  double search(const Query& query);

  /// Of this rank's nodes.
  std::span<const Visit> visits() { return engine_->visits(); }

  [[nodiscard]] const SearcherInfo& info() const { return engine_->info; }
  [[nodiscard]] unsigned gpu_ranks() const { return gpu_ranks_; }
  [[nodiscard]] const std::vector<NodeId>& level_sizes() const { return level_sizes_; }

  /// One for each level, with the bytes that all ranks received in it.
  [[nodiscard]] const std::vector<SearchPhase>& phases() const { return phases_; }

 private:
  /// Of all ranks.
  struct Totals {
    NodeId nodes;
    std::optional<EdgeCount> edges;  // known once the frontier is listed
    bool has_target;
    std::uint64_t bytes;
  };

  void traverse(const Query& query);
  Totals add_up(NodeId nodes, std::optional<EdgeCount> edges, std::uint64_t bytes, NodeId target);
  Totals push(Depth depth, NodeId target);
  Totals pull(Depth depth, NodeId target);
  [[nodiscard]] bool prefers_bottom_up(float edges, NodeId reached) const;

  World& world_;
  GraphPart part_;
  Direction direction_;
  std::unique_ptr<PartEngine> engine_;
  unsigned gpu_ranks_;
  EdgeCount arcs_;
  DegreeProfile degrees_;
  std::vector<int> word_bounds_;
  std::vector<NodeId> level_sizes_;
  std::vector<SearchPhase> phases_;
};

}  // namespace bfs::mpi
