#include "base/arithmetic.hpp"
#include "graph/csr.hpp"
#include "mpi/parts.hpp"

namespace bfs::mpi {
namespace {

/// By a sample of the edges, which every rank draws alike.
Ranges sampled_ranges(const EdgeRecipe& recipe, unsigned ranks) {
  constexpr std::uint64_t kSamples = 1 << 16;
  std::vector<NodeId> ends;
  for (std::uint64_t i = 0; i < kSamples && recipe.draws() > 0; ++i) {
    const Edge edge = recipe(mix(i) % recipe.draws());
    if (edge.from != edge.to) ends.insert(ends.end(), {edge.from, edge.to});
  }
  std::ranges::sort(ends);
  return Ranges::of_equal_weight(recipe.nodes(), ranks, [&](NodeId v) {
    const auto before =
        static_cast<std::uint64_t>(std::ranges::lower_bound(ends, v) - ends.begin());
    return v + 2 * before * recipe.draws() / kSamples;
  });
}

}  // namespace

Graph build_part(const World& world, const EdgeRecipe& recipe, Buffer<Edge>& share) {
  const Ranges ranges = sampled_ranges(recipe, world.size());
  const NodeId first = ranges.starts[world.rank()];
  std::vector<Buffer<Edge>> own_arcs;
  const auto deliver = [&](bool is_turned) {
    const auto owner = [&](Edge edge) { return ranges.owner(is_turned ? edge.to : edge.from); };
    world.deliver<Edge>(share, owner, [&](std::span<const Edge> arrived) {
      Buffer<Edge>& arcs = own_arcs.emplace_back();
      arcs.reserve(arrived.size());
      for (Edge arc : arrived) {
        if (is_turned) std::swap(arc.from, arc.to);
        if (arc.from != arc.to) arcs.push_back({arc.from - first, arc.to});
      }
    });
  };
  const auto take_rows = [&] {
    Csr rows = group_by_source(ranges.starts[world.rank() + 1] - first,
                               {own_arcs.begin(), own_arcs.end()});
    own_arcs.clear();
    Dropped dropped;
    return simplify(std::move(rows), dropped, first);
  };

  deliver(false);
  Csr out = recipe.directed() ? take_rows() : Csr{};
  deliver(true);
  share = Buffer<Edge>();  // before the peak
  return recipe.directed() ? GraphFactory::directed(std::move(out), take_rows())
                           : GraphFactory::undirected(take_rows());
}

}  // namespace bfs::mpi
