#include "graph/graph_part.hpp"

#include <ranges>
#include <utility>

#include "base/arithmetic.hpp"

namespace bfs {

Ranges Ranges::of_equal_weight(NodeId nodes, unsigned ranks,
                               const std::function<std::uint64_t(NodeId)>& weight_before) {
  Ranges ranges;
  for (unsigned rank = 1; rank < ranks; ++rank) {
    const double share = static_cast<double>(weight_before(nodes)) * rank / ranks;
    const NodeId first = ceil_div(ranges.starts.back(), kAlignment);
    const auto blocks = std::views::iota(first, ceil_div(nodes, kAlignment));
    const auto end = std::ranges::partition_point(blocks, [&](NodeId block) {
      return static_cast<double>(weight_before(block * kAlignment)) < share;
    });
    ranges.starts.push_back(end == blocks.end() ? nodes : *end * kAlignment);
  }
  ranges.starts.push_back(nodes);
  return ranges;
}

GraphPart::GraphPart(Graph own_rows, const Peers& all) : peers(all), rows(std::move(own_rows)) {
  for (const std::uint64_t nodes : peers.from_each(rows.node_count()))
    ranges.starts.push_back(ranges.starts.back() + static_cast<NodeId>(nodes));
  first = ranges.starts[peers.rank()];
}

NodeId GraphPart::widest_node() const {
  const NodeId own = bfs::widest_node(rows);
  const std::uint64_t bid = own == kNoNode ? 0 : rows.out()[own].size() << 32 | ~(first + own);
  return ~static_cast<NodeId>(peers.most(bid));
}

std::vector<NodeId> GraphPart::path_to(std::span<const Visit> visits, NodeId target) const {
  return follow_parents(target, [&](NodeId v) {
    return static_cast<NodeId>(peers.sum(owns(v) ? visits[v - first].parent : 0));
  });
}

}  // namespace bfs
