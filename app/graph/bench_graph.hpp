// A graph as `bench run` sees it, whether one process holds it or many.

#pragma once

#include <optional>
#include <string>
#include <vector>

#include "graph/team.hpp"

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

class BenchGraph {
 public:
  /// Loads or generates it, and prepares the searcher.
  BenchGraph(const std::string& name, const BenchRunArguments& arguments, const Team& team);

  /// Of the last search: the arcs out of reached nodes, halved if the graph is undirected. Under
  /// --graph500 they are the drawn edges, loops and repeats included.
  EdgeCount edges_reached();

  double generation_ms = 0;
  double construction_ms = 0;  ///< from the drawn edges until it can be searched
  NodeLabels labels;
  std::optional<std::vector<NodeId>> draws;  ///< how many edges were drawn from each own node
  GraphPart part;
  GraphSize size = part.size();
  Searcher searcher;

 private:
  GraphPart load(const std::string& name, const BenchRunArguments& arguments, const Team& team);
  Searcher prepare(const SearcherOptions& options, const Team& team);
};

}  // namespace bfs::app
