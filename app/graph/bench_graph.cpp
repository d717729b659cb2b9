#include "graph/bench_graph.hpp"

#include <algorithm>

#include "base/parallel.hpp"
#include "base/stopwatch.hpp"
#include "common/gpu.hpp"
#include "graph/csr.hpp"
#include "graph/edge_recipe.hpp"
#include "graph/graph_input.hpp"
#include "graph/search_check.hpp"

namespace bfs::app {
namespace {

class WholeBenchGraph final : public BenchGraph {
 public:
  WholeBenchGraph(const std::string& name, const BenchRunArguments& arguments)
      : graph_(load(name, arguments)) {
    Stopwatch watch;
    engine_ = SearchEngine::create(graph_, arguments.searcher);
    construction_ms += watch.lap_ms();
    size = {graph_.node_count(), graph_.arc_count(), graph_.directed()};
    info = engine_->info;
    own_nodes = size.nodes;
    own_bytes = csr_bytes(graph_);
  }

  EdgeCount out_degree(NodeId v) override { return graph_.out()[v].size(); }
  double search(NodeId source) override { return engine_->search({.sources = {source}}); }
  std::vector<SearchPhase> phases() override { return engine_->phases(); }

  CheckedSearch check(NodeId source, bool with_reference) override {
    const std::span<const Visit> visits = engine_->visits();
    const bool is_exact =
        count_wrong_visits(graph_, source, visits) == 0 &&
        (!with_reference ||
         std::ranges::equal(visits, reference_search(graph_.out(), {.sources = {source}}).visits));
    return {is_exact, level_sizes(visits),
            draws_.empty() ? edges_reached(graph_, visits) : sum_where_reached(draws_, visits)};
  }

 private:
  Graph load(const std::string& name, const BenchRunArguments& arguments) {
    const std::optional<GraphRecipe> named = recipe_named(name, arguments.recipe);
    if (!named || !arguments.graph500) {
      const GraphFile file =
          generate_or_load(name, arguments.recipe, arguments.read, arguments.searcher.gpu);
      labels = file.labels;
      return file.graph;
    }
    const EdgeRecipe recipe(*named);
    Stopwatch watch;
    const Buffer<Edge> edges = draw_edges(recipe, 0, recipe.draws());
    generation_ms = watch.lap_ms();
    Graph graph = Graph::from_edges(recipe.nodes(), edges).undirected();
    construction_ms = watch.lap_ms();
    labels = NodeLabels(recipe.nodes());
    draws_.resize(recipe.nodes());
    for (const Edge edge : edges) ++draws_[edge.from];
    return graph;
  }

  std::vector<NodeId> draws_;  // how many edges were drawn from each node
  Graph graph_;
  std::unique_ptr<SearchEngine> engine_;
};

}  // namespace

std::unique_ptr<BenchGraph> whole_bench_graph(const std::string& name,
                                              const BenchRunArguments& arguments) {
  return std::make_unique<WholeBenchGraph>(name, arguments);
}

EdgeCount sum_where_reached(std::span<const NodeId> counts, std::span<const Visit> visits) {
  return parallel_sum(counts.size(), 16 * kNodesPerPiece,
                      [&](std::size_t v) { return visits[v].reached() ? counts[v] : 0; });
}

}  // namespace bfs::app
