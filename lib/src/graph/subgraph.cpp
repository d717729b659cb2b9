#include "bfs/subgraph.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <functional>
#include <numeric>

#include "base/parallel.hpp"
#include "bfs/error.hpp"
#include "graph/csr.hpp"
#include "graph/label_table.hpp"

namespace bfs {
namespace {

void require_ascending(std::span<const NodeId> nodes, NodeId node_count) {
  if (std::ranges::adjacent_find(nodes, std::greater_equal()) != nodes.end())
    throw InputError("the nodes of a subgraph must ascend, with no repeats");
  if (!nodes.empty() && nodes.back() >= node_count)
    throw InputError(fmt::format("node {} is out of range for {} nodes", nodes.back(), node_count));
}

/// `rank` is 0 for a node that is left out, and otherwise one more than its new number.
Csr keep_rows(Rows rows, std::span<const NodeId> nodes, const ZeroedArray<NodeId>& rank) {
  Csr kept{Buffer<EdgeCount>(nodes.size() + 1), {}};
  kept.offsets[0] = 0;
  for_each_index(nodes.size(), kNodesPerPiece, [&](std::size_t i) {
    kept.offsets[i + 1] = static_cast<EdgeCount>(
        std::ranges::count_if(rows[nodes[i]], [&](NodeId v) { return rank[v] != 0; }));
  });
  std::partial_sum(kept.offsets.begin(), kept.offsets.end(), kept.offsets.begin());
  kept.neighbors.resize(kept.offsets.back());
  for_each_index(nodes.size(), kNodesPerPiece, [&](std::size_t i) {
    EdgeCount next = kept.offsets[i];
    for (const NodeId v : rows[nodes[i]]) {
      if (rank[v] != 0) kept.neighbors[next++] = rank[v] - 1;
    }
  });
  return kept;
}

}  // namespace

Graph subgraph(const Graph& graph, std::span<const NodeId> nodes) {
  require_ascending(nodes, graph.node_count());
  const auto scope = threads_for(graph.out());
  const ZeroedArray<NodeId> rank(graph.node_count());
  for (NodeId i = 0; i < nodes.size(); ++i) rank[nodes[i]] = i + 1;
  Csr out = keep_rows(graph.out(), nodes, rank);
  return graph.directed()
             ? GraphFactory::directed(std::move(out), keep_rows(graph.in(), nodes, rank))
             : GraphFactory::undirected(std::move(out));
}

NodeLabels subgraph(const NodeLabels& labels, std::span<const NodeId> nodes) {
  require_ascending(nodes, labels.size());
  const LabelTable& table = LabelTable::of(labels);
  if (table.kind == LabelTable::Kind::range || table.kind == LabelTable::Kind::small_integers) {
    std::vector<std::uint32_t> ids(nodes.size());
    std::ranges::transform(nodes, ids.begin(), [&](NodeId v) {
      return table.kind == LabelTable::Kind::range ? table.first + v : table.small[v];
    });
    return LabelTable::from_small_integers(std::move(ids));
  }
  std::vector<std::string> text(nodes.size());
  std::ranges::transform(nodes, text.begin(), [&](NodeId v) { return table.text[v]; });
  return LabelTable::from_text(table.kind, std::move(text));
}

}  // namespace bfs
