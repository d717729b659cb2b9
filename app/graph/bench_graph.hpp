// A graph as `bench run` sees it, whether one process holds it or many.

#pragma once

#include <memory>
#include <string>
#include <vector>

#include "bfs/graph_file.hpp"
#include "graph/generate.hpp"
#include "graph/graph_facts.hpp"
#include "search/search_engine.hpp"

namespace bfs::app {

struct BenchRunArguments {
  std::vector<std::string> graphs{"kron:22",    "kron:24",   "uniform:22",
                                  "uniform:24", "maze:2048", "mesh:256"};
  ReadOptions read;
  GraphRecipe recipe;
  SearcherOptions searcher;
  std::vector<std::string> sources;
  unsigned source_count = 8;
  bool reference = false;
  bool phases = false;
  bool graph500 = false;
  std::string json;
};

struct CheckedSearch {
  bool is_exact;
  std::vector<NodeId> level_sizes;
  EdgeCount edges;  ///< under --graph500 the drawn ones, loops and repeats included
};

class BenchGraph {
 public:
  BenchGraph() = default;
  BenchGraph(const BenchGraph&) = delete;
  BenchGraph& operator=(const BenchGraph&) = delete;
  virtual ~BenchGraph() = default;

  virtual EdgeCount out_degree(NodeId v) = 0;

  /// Returns the milliseconds taken.
  virtual double search(NodeId source) = 0;

  // Of the last search.
  virtual CheckedSearch check(NodeId source, bool with_reference) = 0;
  virtual std::vector<SearchPhase> phases() = 0;

  GraphSize size{};
  NodeLabels labels = NodeLabels();
  SearcherInfo info;          ///< the leader's
  NodeId own_nodes = 0;       ///< likewise
  std::size_t own_bytes = 0;  ///< of its CSR
  unsigned ranks = 1;
  double generation_ms = 0;
  double construction_ms = 0;  ///< from the drawn edges until it can be searched
};

/// In this process.
std::unique_ptr<BenchGraph> whole_bench_graph(const std::string& name,
                                              const BenchRunArguments& arguments);

/// The sum of the counts of the nodes that were reached.
EdgeCount sum_where_reached(std::span<const NodeId> counts, std::span<const Visit> visits);

}  // namespace bfs::app
