// The processes that run a command. A Team is one that works alone, and bfs-mpi overrides what its
// ranks do differently.

#pragma once

#include <memory>
#include <string>

#include "bfs/batch.hpp"
#include "bfs/graph_file.hpp"
#include "graph/edge_recipe.hpp"
#include "graph/graph_part.hpp"

namespace bfs::app {

/// A BatchSearcher whose queries a team may share out. Only the leader then gets results.
class BatchQueries {
 public:
  template <class T>
  using Receiver = BatchSearcher::Receiver<T>;

  BatchQueries(const Graph& graph, const BatchOptions& options) : searcher(graph, options) {}
  BatchQueries(const BatchQueries&) = delete;
  BatchQueries& operator=(const BatchQueries&) = delete;
  virtual ~BatchQueries() = default;

  virtual Centralities centrality(std::span<const NodeId> sources, Depth max_depth) {
    return searcher.centrality(sources, max_depth);
  }
  virtual void distances(std::span<const NodeId> sources, const Receiver<Distance>& receive,
                         Depth max_depth) {
    searcher.distances(sources, receive, max_depth);
  }
  virtual Betweenness betweenness(std::span<const NodeId> sources,
                                  const BetweennessOptions& options) {
    return searcher.betweenness(sources, options);
  }
  virtual std::vector<Depth> pair_distances(std::span<const Pair> pairs) {
    return searcher.pair_distances(pairs);
  }
  virtual void paths(std::span<const Pair> pairs, const Receiver<NodeId>& receive) {
    searcher.paths(pairs, receive);
  }

  BatchSearcher searcher;
};

class Team {
 public:
  explicit Team(const Peers& all = Peers::alone()) : peers(all) {}
  Team(const Team&) = delete;
  Team& operator=(const Team&) = delete;
  virtual ~Team() = default;

  static const Team& alone() {
    static const Team kAlone;
    return kAlone;
  }

  /// Even if there is only one rank.
  [[nodiscard]] bool is_mpi() const { return &peers != &Peers::alone(); }

  /// The leader writes the outputs, and what the others write goes nowhere.
  [[nodiscard]] std::string own_output(const std::string& path) const {
    return peers.leads() ? path : "/dev/null";
  }

  /// Takes this process's turn among the host's cards, unless the CPU or a card was asked for.
  virtual void take_card(Device /*device*/, const GpuOptions& /*gpu*/) const {}

  // Each of these three gives this process's rows of the graph.
  [[nodiscard]] virtual GraphFile read(const std::string& path, const ReadOptions& options) const {
    return read_graph(path, options);
  }
  [[nodiscard]] virtual Graph generate(const GraphRecipe& recipe, Device device,
                                       const GpuOptions& gpu) const;

  /// From its share of the drawn edges, which it may free.
  [[nodiscard]] virtual Graph build(const EdgeRecipe& recipe, Buffer<Edge>& share) const;

  /// For each own node, how many edges of all processes' shares start there.
  [[nodiscard]] virtual std::vector<NodeId> count_starts(const GraphPart& part,
                                                         std::span<const Edge> share) const;

  [[nodiscard]] virtual Searcher searcher(const GraphPart& part,
                                          const SearcherOptions& options) const {
    return Searcher(part.rows, options);
  }

  /// By the ranks, in the last search.
  [[nodiscard]] virtual std::uint64_t exchanged_bytes(const Searcher& /*searcher*/) const {
    return 0;
  }

  [[nodiscard]] virtual std::vector<NodeId> nearest_sources(const GraphPart& /*part*/,
                                                            std::span<const Visit> visits) const {
    return bfs::nearest_sources(visits);
  }

  /// Every process has the whole graph.
  [[nodiscard]] virtual std::unique_ptr<BatchQueries> share(const Graph& graph,
                                                            const BatchOptions& options) const {
    return std::make_unique<BatchQueries>(graph, options);
  }

  const Peers& peers;
};

}  // namespace bfs::app
