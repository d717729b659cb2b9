#include "mpi/results.hpp"

#include "io/graph/result_tables.hpp"

namespace bfs::mpi {
namespace {

/// The root of each own node's tree. Each round asks every ancestor for its own, which halves the
/// way that is left.
std::vector<NodeId> find_roots(const World& world, const GraphPart& part,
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

}  // namespace

std::vector<NodeId> path_to(const World& world, const GraphPart& part,
                            std::span<const Visit> visits, NodeId target) {
  std::vector<NodeId> path;
  for (NodeId v = target; path.empty() || path.back() != v;) {
    path.push_back(v);
    v = static_cast<NodeId>(world.sum(part.owns(v) ? visits[v - part.first].parent : 0));
    if (v == kNoNode) return {};
  }
  std::ranges::reverse(path);
  return path;
}

void write_visits(const World& world, const PartOfFile& graph, std::span<const Visit> visits,
                  bool with_nearest_sources, OutputFile* file) {
  std::vector<NodeId> roots;
  io::VisitColumns more;
  if (with_nearest_sources) more.nearest_sources = roots = find_roots(world, graph.part, visits);
  io::TextBuffer text;
  if (world.leads()) text.text(io::visits_heading(more));
  for (std::size_t i = 0; i < visits.size(); ++i) {
    io::write_visit(text, graph.file.labels, graph.part.first, visits, more, i);
  }
  world.funnel<char>(
      text.take(), [&](std::span<const char> piece) { file->write({piece.data(), piece.size()}); });
  if (world.leads()) file->commit();
}

}  // namespace bfs::mpi
