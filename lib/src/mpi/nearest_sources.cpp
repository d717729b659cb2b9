// Each round asks every node's ancestor for its own, which halves the way that is left to the root.

#include "mpi/parts.hpp"

namespace bfs::mpi {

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
