// What bfs-mpi does differently. The commands of ./bfs get no Team, and work alone.

#pragma once

#include <memory>
#include <string>

#include "bfs/batch.hpp"

namespace bfs::app {

struct RunArguments;
struct GenerateArguments;
struct BenchRunArguments;
class BenchGraph;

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
  Team() = default;
  Team(const Team&) = delete;
  Team& operator=(const Team&) = delete;
  virtual ~Team() = default;

  [[nodiscard]] virtual unsigned size() const = 0;

  /// The leader writes the outputs.
  [[nodiscard]] virtual bool leads() const = 0;

  /// Takes this process's turn among the host's cards, unless the CPU or a card was asked for.
  virtual void take_card(Device device, const GpuOptions& gpu) = 0;

  virtual void run(const RunArguments& arguments) = 0;
  virtual void generate(const GenerateArguments& arguments) = 0;
  virtual std::unique_ptr<BenchGraph> bench_graph(const std::string& name,
                                                  const BenchRunArguments& arguments) = 0;
  virtual std::unique_ptr<BatchQueries> share(const Graph& graph, const BatchOptions& options) = 0;
};

}  // namespace bfs::app
