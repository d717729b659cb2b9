#include "graph/team.hpp"

#include "common/gpu.hpp"
#include "gpu/generate.hpp"

namespace bfs::app {

Graph Team::generate(const GraphRecipe& recipe, Device device, const GpuOptions& gpu) const {
  return generate_graph_on(recipe, device, gpu, note_fallback);
}

Graph Team::build(const EdgeRecipe& recipe, Buffer<Edge>& share) const {
  const Graph graph = Graph::from_edges(recipe.nodes(), share);
  return recipe.directed() ? graph : graph.undirected();
}

std::vector<NodeId> Team::count_starts(const GraphPart& part, std::span<const Edge> share) const {
  std::vector<NodeId> counts(part.all_nodes());
  for (const Edge edge : share) ++counts[edge.from];
  return counts;
}

}  // namespace bfs::app
