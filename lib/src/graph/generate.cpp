#include <bit>
#include <cmath>
#include <string>
#include <utility>

#include "base/parallel.hpp"
#include "bfs/error.hpp"
#include "graph/csr.hpp"
#include "graph/edge_recipe.hpp"
#include "graph/generate.hpp"

namespace bfs {
namespace {

Csr draw_rows(const EdgeRecipe& recipe) {
  constexpr std::size_t kPartEdges = 1 << 20;
  Buffer<Edge> edges(recipe.draws());
  std::vector<std::span<const Edge>> parts(ceil_div(edges.size(), kPartEdges));
  for_each_piece(edges.size(), kPartEdges, [&](std::size_t first, std::size_t last) {
    std::size_t kept = first;
    for (std::size_t i = first; i < last; ++i) {
      const Edge edge = recipe(i);
      if (edge.from != edge.to) edges[kept++] = edge;
    }
    parts[first / kPartEdges] = {edges.data() + first, kept - first};
  });
  return group_by_source(recipe.nodes(), parts);
}

unsigned draws_per_node(const GraphRecipe& recipe) {
  switch (recipe.kind) {
    case GraphKind::star:
    case GraphKind::tree:
      return 1;
    case GraphKind::road:
      return FamilyModels::kRoadDraws;
    case GraphKind::chip:
      return FamilyModels::kChipDraws;
    case GraphKind::small_world:
      return FamilyModels::kSmallWorldDraws;
    case GraphKind::web:
      return FamilyModels::kWebDraws;
    default:
      return recipe.edge_factor;
  }
}

}  // namespace

EdgeRecipe::EdgeRecipe(const GraphRecipe& recipe) : recipe_(recipe), random_(recipe.seed) {
  const bool is_maze = recipe.kind == GraphKind::maze;
  const bool is_grid = is_maze || recipe.kind == GraphKind::mesh;
  const unsigned axes = is_maze ? 2 : 3;
  const double nodes = is_grid ? std::pow(recipe.size, axes) : std::pow(2, recipe.size);
  if (recipe.size == 0 || nodes > kMaxNodes) {
    throw InputError("size " + std::to_string(recipe.size) + " is out of range: a graph has 1 to " +
                     std::to_string(kMaxNodes) + " nodes");
  }
  nodes_ = static_cast<NodeId>(std::llround(nodes));
  const NodeId tail = recipe.kind == GraphKind::lollipop ? nodes_ / 256 : 0;
  draws_ = EdgeCount{nodes_} * (is_grid ? axes : draws_per_node(recipe)) + tail;
  nodes_ += tail;
  id_bits_ = static_cast<unsigned>(std::bit_width(nodes_ - 1));
}

Buffer<Edge> draw_edges(const EdgeRecipe& recipe, unsigned share, unsigned shares) {
  const EdgeCount first = recipe.draws() * share / shares;
  Buffer<Edge> edges(recipe.draws() * (share + 1) / shares - first);
  for_each_index(edges.size(), 1 << 16, [&](std::size_t i) { edges[i] = recipe(first + i); });
  return edges;
}

Graph generate_graph(const GraphRecipe& recipe) {
  Dropped dropped;
  const Graph graph = build_graph(draw_rows(EdgeRecipe(recipe)), dropped);
  return recipe.directed ? graph : graph.undirected();
}

std::vector<NodeId> benchmark_sources(const Graph& graph, unsigned count, unsigned least_degree) {
  return benchmark_sources(graph.node_count(), count,
                           [&](NodeId v) { return graph.out()[v].size() >= least_degree; });
}

std::vector<NodeId> benchmark_sources(NodeId nodes, unsigned count,
                                      const std::function<bool(NodeId)>& suits) {
  constexpr std::uint64_t kFirstDraw = 777;
  const std::uint64_t choosy_until = kFirstDraw + std::uint64_t{10'000} * count;
  std::vector<NodeId> sources;
  for (auto draw = kFirstDraw; sources.size() < count && nodes > 0; ++draw) {
    const auto v = static_cast<NodeId>(mix(draw) % nodes);
    if (suits(v) || draw >= choosy_until) sources.push_back(v);
  }
  return sources;
}

}  // namespace bfs
