#include "route/router.hpp"

#include <array>
#include <bit>
#include <numeric>

#include "base/parallel.hpp"
#include "graph/csr.hpp"

namespace bfs::app {
namespace {

/// Up, left, right and down, which is the order of the neighbors' numbers.
constexpr unsigned kHeadings = 4;

constexpr unsigned opposite(unsigned heading) { return kHeadings - 1 - heading; }

/// kNoNode beyond an edge of the map.
std::array<NodeId, kHeadings> neighbors_of(const GridMap& map, NodeId cell, NodeId x) {
  return {cell >= map.width ? cell - map.width : kNoNode, x > 0 ? cell - 1 : kNoNode,
          x + 1 < map.width ? cell + 1 : kNoNode,
          cell + map.width < map.cells() ? cell + map.width : kNoNode};
}

/// The best ways from a cell to the end. A route that arrives with another heading pays one bend
/// more.
class Onward {
 public:
  [[nodiscard]] NodeId bends() const { return word_ >> kHeadings; }

  /// A bit for each; none if the cell is on no shortest route.
  [[nodiscard]] unsigned headings() const { return word_ % (1U << kHeadings); }

  void offer(NodeId way_bends, unsigned way_headings) {
    if (word_ == 0 || way_bends < bends()) word_ = way_bends << kHeadings;
    if (way_bends == bends()) word_ |= way_headings;
  }

 private:
  std::uint32_t word_;
};
static_assert(kMostCells < 1U << (32 - kHeadings));

/// Lists the neighbors of a line's cells, and where each cell's list ends. Obstacles come at
/// random, so it takes no branch on them: a neighbor is always written, and counted only if it is
/// open.
void list_line(const GridMap& map, NodeId y, std::vector<NodeId>& neighbors, EdgeCount* ends) {
  const std::uint8_t* const is_open = map.is_open.data();
  neighbors.resize(std::size_t{kHeadings} * map.width + 1);
  std::size_t count = 0;
  for (NodeId x = 0, cell = y * map.width; x < map.width; ++x, ++cell) {
    for (const NodeId next : neighbors_of(map, cell, x)) {
      neighbors[count] = next;
      count += next == kNoNode ? 0U : is_open[cell] & is_open[next];
    }
    ends[x] = count;
  }
  neighbors.resize(count);
}

}  // namespace

Graph graph_of_map(const GridMap& map) {
  const auto scope = ThreadScope::for_job(map.cells());
  Csr csr{Buffer<EdgeCount>(map.cells() + std::size_t{1}), {}};
  const auto for_each_line = [&](const auto& take) {
    for_each_piece(map.height, ceil_div(NodeId{1} << 16, map.width),
                   [&](std::size_t first, std::size_t last) {
                     std::vector<NodeId> neighbors;
                     for (auto y = static_cast<NodeId>(first); y < last; ++y) {
                       const std::span ends(&csr.offsets[y * map.width + 1], map.width);
                       list_line(map, y, neighbors, ends.data());
                       take(y, neighbors, ends);
                     }
                   });
  };
  std::vector<EdgeCount> starts(map.height + std::size_t{1});
  for_each_line(
      [&](NodeId y, const auto& neighbors, auto /*ends*/) { starts[y + 1] = neighbors.size(); });
  std::partial_sum(starts.begin(), starts.end(), starts.begin());
  csr.offsets[0] = 0;
  csr.neighbors.resize(starts.back());
  for_each_line([&](NodeId y, const auto& neighbors, auto ends) {
    std::ranges::copy(neighbors, csr.neighbors.data() + starts[y]);
    for (EdgeCount& end : ends) end += starts[y];
  });
  return GraphFactory::undirected(std::move(csr));
}

Route straightest_route(const GridMap& map, std::span<const Visit> visits, NodeId to) {
  if (!visits[to].reached()) return {};
  const ZeroedArray<Onward> onward(map.cells());
  onward[to].offer(0, (1U << kHeadings) - 1);
  std::vector<NodeId> level{to};
  for (Depth depth = visits[to].depth; depth > 0; --depth) {
    std::vector<NodeId> before;
    for (const NodeId cell : level) {
      const std::array neighbors = neighbors_of(map, cell, cell % map.width);
      for (unsigned back = 0; back < kHeadings; ++back) {
        const NodeId earlier = neighbors.at(back);
        if (earlier == kNoNode || visits[earlier].depth != depth - 1) continue;
        const unsigned heading = 1U << opposite(back);
        const bool turns = (onward[cell].headings() & heading) == 0;
        if (onward[earlier].headings() == 0) before.push_back(earlier);
        onward[earlier].offer(onward[cell].bends() + (turns ? 1 : 0), heading);
      }
    }
    level.swap(before);
  }

  Route route{{level.front()}, onward[level.front()].bends()};
  for (unsigned heading = 0; route.cells.back() != to;) {
    const NodeId cell = route.cells.back();
    const unsigned best = onward[cell].headings();
    if ((best >> heading & 1) == 0) heading = static_cast<unsigned>(std::countr_zero(best));
    route.cells.push_back(neighbors_of(map, cell, cell % map.width).at(heading));
  }
  return route;
}

}  // namespace bfs::app
