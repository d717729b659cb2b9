#include "graph/bench_graph.hpp"

#include "base/parallel.hpp"
#include "base/stopwatch.hpp"
#include "graph/graph_input.hpp"

namespace bfs::app {

BenchGraph::BenchGraph(const std::string& name, const BenchRunArguments& arguments,
                       const Team& team)
    : part(load(name, arguments, team)), searcher(prepare(arguments.searcher, team)) {}

GraphPart BenchGraph::load(const std::string& name, const BenchRunArguments& arguments,
                           const Team& team) {
  const Peers& peers = team.peers;
  const std::optional<GraphRecipe> named = recipe_named(name, arguments.recipe);
  if (!named || !arguments.graph500) {
    const GraphFile file =
        generate_or_load(name, arguments.recipe, arguments.read, arguments.searcher.gpu, team);
    labels = file.labels;
    return {file.graph, peers};
  }
  const EdgeRecipe recipe(*named);
  labels = NodeLabels(recipe.nodes());
  peers.agree();
  Stopwatch watch;
  Buffer<Edge> share = draw_edges(recipe, peers.rank(), peers.size());
  peers.agree();
  generation_ms = watch.lap_ms();
  GraphPart built(team.build(recipe, share), peers);
  construction_ms = watch.lap_ms();
  if (share.empty()) share = draw_edges(recipe, peers.rank(), peers.size());
  draws = team.count_starts(built, share);
  return built;
}

Searcher BenchGraph::prepare(const SearcherOptions& options, const Team& team) {
  Stopwatch watch;
  Searcher prepared = team.searcher(part, options);
  construction_ms += watch.lap_ms();
  return prepared;
}

EdgeCount BenchGraph::edges_reached() {
  const std::span<const Visit> visits = searcher.visits();
  const EdgeCount ends = part.peers.sum(
      parallel_sum(part.rows.node_count(), kNodesPerPiece, [&](NodeId v) -> EdgeCount {
        if (!visits[v].reached()) return 0;
        return draws ? (*draws)[v] : part.rows.out()[v].size();
      }));
  return draws || size.directed ? ends : ends / 2;
}

}  // namespace bfs::app
