#include "mpi/parts.hpp"

#include <filesystem>

#include "base/arithmetic.hpp"
#include "bfs/error.hpp"
#include "graph/csr.hpp"
#include "io/graph/formats.hpp"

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

GraphFile read_part(const World& world, const std::string& path, const ReadOptions& options) {
  if (options.largest_component) {
    throw InputError(
        path +
        ": ranks cannot find the largest component of a graph that is split among them; keep it "
        "first with `bfs convert GRAPH graph.sg --largest-component`");
  }
  std::error_code ignored;
  const bool is_stream = path == "-" || std::filesystem::is_other(path, ignored);
  const bool asks_for_other =
      (options.format != GraphFormat::automatic && options.format != GraphFormat::serialized) ||
      !options.from_column.empty() || options.delimiter != 0 || !options.member.empty();
  try {
    if (is_stream || asks_for_other || !io::has_serialized_header(*io::open_bytes(path))) {
      throw io::ReadError(
          "only a plain .sg file can be split among ranks; make one with `bfs convert GRAPH "
          "graph.sg`");
    }
  } catch (const io::ReadError& error) {
    throw InputError(path + ": " + error.what());
  }
  return io::read_graph_part(path, options, world);
}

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

/// Each round asks every ancestor for its own, which halves the way that is left to the root.
std::vector<NodeId> nearest_sources(const World& world, const GraphPart& part,
                                    std::span<const Visit> visits) {
  struct Link {
    NodeId node;
    NodeId ancestor;
  };
  std::vector<NodeId> roots(visits.size());
  std::vector<Link> open;
  for (NodeId own = 0; own < visits.size(); ++own) {
    roots[own] = visits[own].parent;
    if (visits[own].reached()) open.push_back({part.first + own, roots[own]});
  }
  while (world.sum(open.size()) != 0) {
    std::vector<Link> answers;
    world.deliver<Link>(
        open, [&](Link link) { return part.ranges.owner(link.ancestor); },
        [&](std::span<const Link> questions) {
          for (const Link link : questions) {
            const NodeId higher = roots[link.ancestor - part.first];
            if (higher != link.ancestor) answers.push_back({link.node, higher});
          }
        });
    open.clear();
    world.deliver<Link>(
        answers, [&](Link link) { return part.ranges.owner(link.node); },
        [&](std::span<const Link> links) {
          for (const Link link : links) roots[link.node - part.first] = link.ancestor;
          open.insert(open.end(), links.begin(), links.end());
        });
  }
  return roots;
}

}  // namespace bfs::mpi
