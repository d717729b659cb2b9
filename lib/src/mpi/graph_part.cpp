#include "mpi/graph_part.hpp"

#include <ranges>

#include "base/arithmetic.hpp"
#include "graph/graph_facts.hpp"

namespace bfs::mpi {

Ranges::Ranges(NodeId nodes, unsigned ranks,
               const std::function<std::uint64_t(NodeId)>& weight_before)
    : starts{0} {
  const auto total = static_cast<double>(weight_before(nodes));
  for (unsigned rank = 1; rank < ranks; ++rank) {
    const NodeId first = ceil_div(starts.back(), kAlignment);
    const auto blocks = std::views::iota(first, ceil_div(nodes, kAlignment));
    const auto end = std::ranges::partition_point(blocks, [&](NodeId block) {
      return static_cast<double>(weight_before(block * kAlignment)) < total * rank / ranks;
    });
    starts.push_back(end == blocks.end() ? nodes : *end * kAlignment);
  }
  starts.push_back(nodes);
}

NodeId GraphPart::widest_node(const World& world) const {
  const NodeId own = bfs::widest_node(rows);
  const std::uint64_t bid = own == kNoNode ? 0 : rows.out()[own].size() << 32 | ~(first + own);
  return ~static_cast<NodeId>(world.most(bid));
}

}  // namespace bfs::mpi
