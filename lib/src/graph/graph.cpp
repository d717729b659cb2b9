#include "bfs/graph.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "bfs/error.hpp"
#include "graph/csr.hpp"
#include "graph/validate.hpp"

namespace bfs {

Graph GraphFactory::directed(Csr out, Csr in) {
  const auto storage = std::make_shared<std::pair<Csr, Csr>>(std::move(out), std::move(in));
  Graph graph;
  graph.storage_ = storage;
  graph.out_ = storage->first.rows();
  graph.in_ = storage->second.rows();
  return graph;
}

Graph GraphFactory::undirected(Csr symmetric) {
  const auto storage = std::make_shared<Csr>(std::move(symmetric));
  Graph graph;
  graph.storage_ = storage;
  graph.out_ = graph.in_ = storage->rows();
  return graph;
}

Graph build_graph(Csr unsorted, Dropped& dropped) {
  Csr out = simplify(std::move(unsorted), dropped);
  Csr in = transpose(out.rows());
  return GraphFactory::directed(std::move(out), std::move(in));
}

Graph Graph::from_edges(NodeId node_count, std::span<const Edge> edges) {
  if (node_count > kMaxNodes) throw InputError(fmt::format("more than {} nodes", kMaxNodes));
  for (const Edge edge : edges) {
    if (std::max(edge.from, edge.to) >= node_count) {
      throw InputError(fmt::format("the edge from {} to {} is out of range for {} nodes", edge.from,
                                   edge.to, node_count));
    }
  }
  constexpr std::size_t kPartEdges = 1 << 20;
  std::vector<std::span<const Edge>> parts;
  for (std::size_t first = 0; first < edges.size(); first += kPartEdges) {
    parts.push_back(edges.subspan(first, std::min(kPartEdges, edges.size() - first)));
  }
  Dropped dropped;
  return build_graph(group_by_source(node_count, parts), dropped);
}

Graph Graph::from_rows(Rows rows) {
  validate_rows(rows.offsets, rows.neighbors);
  Dropped dropped;
  return build_graph(
      {{rows.offsets.begin(), rows.offsets.end()}, {rows.neighbors.begin(), rows.neighbors.end()}},
      dropped);
}

Graph Graph::borrow(Rows out, Rows in) {
  const RowsCheck forward = validate_rows(out.offsets, out.neighbors);
  const RowsCheck backward = validate_rows(in.offsets, in.neighbors);
  require_borrowable(forward.is_simple && backward.is_simple,
                     out.offsets.size() == in.offsets.size() && forward.is_transpose_of(backward));
  Graph graph;
  graph.out_ = out;
  graph.in_ = in;
  return graph;
}

Graph Graph::reversed() const {
  Graph graph = *this;
  std::swap(graph.out_, graph.in_);
  return graph;
}

Graph Graph::undirected() const {
  return directed() ? GraphFactory::undirected(merge_rows(out_, in_)) : *this;
}

}  // namespace bfs
