#include "base/arithmetic.hpp"
#include "graph/csr.hpp"
#include "mpi/graph_part.hpp"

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
  return {recipe.nodes(), ranks, [&](NodeId v) {
            const auto before =
                static_cast<std::uint64_t>(std::ranges::lower_bound(ends, v) - ends.begin());
            return v + 2 * before * recipe.draws() / kSamples;
          }};
}

/// Gathers the arcs out of this rank's nodes.
class RowCollector {
 public:
  RowCollector(const World& world, const Ranges& ranges)
      : world_(world), ranges_(ranges), first_(ranges.starts[world.rank()]) {}

  void deliver(std::span<const Edge> edges, bool is_turned) {
    const auto owner = [&](Edge edge) { return ranges_.owner(is_turned ? edge.to : edge.from); };
    world_.deliver(edges, owner, [&](std::span<const Edge> arrived) {
      Buffer<Edge>& arcs = arcs_.emplace_back();
      arcs.reserve(arrived.size());
      for (Edge arc : arrived) {
        if (is_turned) std::swap(arc.from, arc.to);
        if (arc.from != arc.to) arcs.push_back({arc.from - first_, arc.to});
      }
    });
  }

  Csr take_rows() {
    Csr rows =
        group_by_source(ranges_.starts[world_.rank() + 1] - first_, {arcs_.begin(), arcs_.end()});
    arcs_.clear();
    Dropped dropped;
    return simplify(std::move(rows), dropped, first_);
  }

 private:
  const World& world_;
  const Ranges& ranges_;
  NodeId first_;
  std::vector<Buffer<Edge>> arcs_;
};

}  // namespace

Buffer<Edge> draw_share(const World& world, const EdgeRecipe& recipe) {
  return draw_edges(recipe, recipe.draws() * world.rank() / world.size(),
                    recipe.draws() * (world.rank() + 1) / world.size());
}

GraphPart build_part(const World& world, const EdgeRecipe& recipe, Buffer<Edge> share) {
  const Ranges ranges = sampled_ranges(recipe, world.size());
  const NodeId first = ranges.starts[world.rank()];
  RowCollector collector(world, ranges);
  collector.deliver(share, false);
  Csr out = recipe.directed() ? collector.take_rows() : Csr{};
  collector.deliver(share, true);
  share = Buffer<Edge>();  // before the peak
  return {ranges, first,
          recipe.directed() ? GraphFactory::directed(std::move(out), collector.take_rows())
                            : GraphFactory::undirected(collector.take_rows())};
}

}  // namespace bfs::mpi
