#include "route/router.hpp"

#include <array>
#include <bit>

#include "graph/collect_rows.hpp"

namespace bfs::app {
namespace {

/// Up, left, right and down, which is the order of the neighbors' numbers.
constexpr unsigned kHeadings = 4;

constexpr unsigned opposite(unsigned heading) { return kHeadings - 1 - heading; }

/// kNoNode beyond an edge of the map.
std::array<NodeId, kHeadings> neighbors_of(const GridMap& map, NodeId cell) {
  const NodeId x = cell % map.width;
  return {cell >= map.width ? cell - map.width : kNoNode, x > 0 ? cell - 1 : kNoNode,
          x + 1 < map.width ? cell + 1 : kNoNode,
          cell + map.width < map.cells() ? cell + map.width : kNoNode};
}

/// The best ways from a cell to the end. A route that arrives with another heading pays one bend
/// more.
struct Onward {
  NodeId bends;
  unsigned headings;  // a bit for each; none if the cell is on no shortest route
};

}  // namespace

Graph graph_of_map(const GridMap& map) {
  const auto scope = ThreadScope::for_job(map.cells());
  return GraphFactory::undirected(collect_rows(map.cells(), [&](NodeId cell, const auto& emit) {
    if (map.is_open[cell] == 0) return;
    for (const NodeId next : neighbors_of(map, cell)) {
      if (next != kNoNode && map.is_open[next] != 0) emit(next);
    }
  }));
}

Route straightest_route(const GridMap& map, std::span<const Visit> visits, NodeId to) {
  if (!visits[to].reached()) return {};
  const ZeroedArray<Onward> onward(map.cells());
  onward[to] = {0, (1U << kHeadings) - 1};
  std::vector<NodeId> level{to};
  for (Depth depth = visits[to].depth; depth > 0; --depth) {
    std::vector<NodeId> before;
    for (const NodeId cell : level) {
      const std::array neighbors = neighbors_of(map, cell);
      for (unsigned back = 0; back < kHeadings; ++back) {
        const NodeId earlier = neighbors.at(back);
        if (earlier == kNoNode || visits[earlier].depth != depth - 1) continue;
        const unsigned heading = 1U << opposite(back);
        const NodeId bends =
            onward[cell].bends + ((onward[cell].headings & heading) != 0 ? 0U : 1U);
        Onward& best = onward[earlier];
        if (best.headings == 0) before.push_back(earlier);
        if (best.headings == 0 || bends < best.bends) best = {bends, 0};
        if (bends == best.bends) best.headings |= heading;
      }
    }
    level.swap(before);
  }

  Route route{{level.front()}, onward[level.front()].bends};
  for (unsigned heading = 0; route.cells.back() != to;) {
    const unsigned best = onward[route.cells.back()].headings;
    if ((best >> heading & 1) == 0) heading = static_cast<unsigned>(std::countr_zero(best));
    route.cells.push_back(neighbors_of(map, route.cells.back()).at(heading));
  }
  return route;
}

}  // namespace bfs::app
