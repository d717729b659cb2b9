#include "bfs/subgraph.hpp"

#include <algorithm>
#include <functional>

#include "base/parallel.hpp"
#include "bfs/error.hpp"
#include "graph/csr.hpp"
#include "graph/label_table.hpp"
#include "graph/validate.hpp"

namespace bfs {
namespace {

void require_ascending(std::span<const NodeId> nodes, NodeId node_count) {
  if (std::ranges::adjacent_find(nodes, std::greater_equal()) != nodes.end())
    throw InputError("the nodes of a subgraph must ascend, with no repeats");
  if (!nodes.empty()) require_node("node", nodes.back(), node_count);
}

/// `rank` is 0 for a node that is left out, and otherwise one more than its new number.
Csr keep_rows(Rows rows, std::span<const NodeId> nodes, const ZeroedArray<NodeId>& rank) {
  return collect_rows(static_cast<NodeId>(nodes.size()), [&](NodeId i, const auto& emit) {
    for (const NodeId v : rows[nodes[i]]) {
      if (rank[v] != 0) emit(rank[v] - 1);
    }
  });
}

/// Lists the arcs of one subgraph after another, on one thread.
class ArcLister {
 public:
  explicit ArcLister(Rows rows) : rows_(rows), rank_(rows.offsets.size()) {}

  std::vector<Edge> arcs_among(std::span<const NodeId> nodes) {
    constexpr std::size_t kStepsOfLookUp = 32;
    constexpr std::size_t kLookAhead = 4;
    NodeId* const rank = rank_.data();
    for (NodeId i = 0; i < nodes.size(); ++i) rank[nodes[i]] = i + 1;
    std::size_t size = 0;
    for (NodeId i = 0; i < nodes.size(); ++i) {
      if (i + kLookAhead < nodes.size()) __builtin_prefetch(rows_[nodes[i + kLookAhead]].data());
      const std::span<const NodeId> row = rows_[nodes[i]];
      if (found_.size() <= size + nodes.size()) found_.resize(2 * (size + nodes.size()));
      Edge* const found = found_.data();
      if (row.size() > kStepsOfLookUp * nodes.size()) {  // a hub's row is searched, not read
        for (NodeId k = 0; k < nodes.size(); ++k) {
          if (std::ranges::binary_search(row, nodes[k])) found[size++] = {i, k};
        }
        continue;
      }
      // Whether a neighbor is in the set cannot be predicted, so there is no branch on it.
      for (const NodeId v : row) {
        const NodeId place = rank[v];
        found[size] = {i, place - 1};
        size += place != 0 ? 1 : 0;
      }
    }
    for (const NodeId v : nodes) rank[v] = 0;
    return {found_.data(), found_.data() + size};
  }

 private:
  Rows rows_;
  ZeroedArray<NodeId> rank_;  // as in keep_rows
  Buffer<Edge> found_;
};

}  // namespace

std::vector<std::vector<Edge>> subgraph_arcs(const Graph& graph, Rows node_sets) {
  constexpr std::size_t kArcsOfNode = 16;
  const auto& [offsets, nodes] = node_sets;
  if (offsets.empty() || !std::ranges::is_sorted(offsets) || offsets.back() > nodes.size())
    throw InputError("the offsets of the sets of nodes must ascend, and end within the nodes");
  std::vector<std::vector<Edge>> arcs(offsets.size() - 1);
  const auto scope = ThreadScope::for_job(kArcsOfNode * nodes.size());
  std::atomic<std::size_t> next = 0;
  in_parallel(thread_count(), [&](unsigned /*worker*/) {
    ArcLister lister(graph.out());
    for (std::size_t i = next++; i < arcs.size(); i = next++) {
      const auto own = nodes.subspan(offsets[i], offsets[i + 1] - offsets[i]);
      require_ascending(own, graph.node_count());
      arcs[i] = lister.arcs_among(own);
    }
  });
  return arcs;
}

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
