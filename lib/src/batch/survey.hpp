// What a few searches tell about how many others will overlap.
//
// A shared pass works on a node once for each level at which some search arrives there. A backward
// search from a sampled node gives all those arrivals at once.
//
// Where most paths run through hubs, searches differ mainly in how long they take to get to one.
// If each starts ahead by its distance to the largest hub, all arrive there together, and stay
// together from then on.

#pragma once

#include <span>
#include <vector>

#include "base/threads.hpp"
#include "batch/batch_engine.hpp"

namespace bfs {

struct GraphSize {
  NodeId nodes;
  EdgeCount arcs;
  bool directed;
};

/// For a few searches of it.
inline ThreadScope threads_for_graph(const GraphSize& graph) {
  return ThreadScope::for_job(graph.nodes + graph.arcs);
}

/// How the searches of a shared pass are expected to go.
struct Overlap {
  double arrivals = 1;  ///< levels at which a node is worked on
  bool uses_leads = false;
};

class Survey {
 public:
  Survey(BatchEngine& engine, const GraphSize& graph);

  /// Of a usual search.
  [[nodiscard]] NodeId reached() const { return reached_; }
  [[nodiscard]] Depth levels() const { return levels_; }

  /// The share of the sources that get to the graph's main part.
  [[nodiscard]] double connected_share(std::span<const NodeId> sources) const;

  /// For passes of `width` consecutive sources.
  [[nodiscard]] Overlap overlap(std::span<const NodeId> sources, std::size_t width) const;

  [[nodiscard]] Depth lead(NodeId source) const {
    return to_hub_[source] == kUnreached ? 0 : to_hub_[source];
  }

  /// The positions of `sources`, slow starters first. A row can be left early only if no search of
  /// the pass lags behind, so the laggards should share one.
  [[nodiscard]] std::vector<std::size_t> order_by_pace(std::span<const NodeId> sources) const;

 private:
  using Depths = std::vector<Depth>;

  std::vector<NodeId> degrees_;
  Depths to_hub_;
  std::vector<Depths> to_samples_;
  NodeId reached_ = 0;
  Depth levels_ = 1;
};

}  // namespace bfs
