// Builds CSR arrays in parallel.

#pragma once

#include <numeric>
#include <span>
#include <vector>

#include "base/buffer.hpp"
#include "base/parallel.hpp"
#include "bfs/graph.hpp"

namespace bfs {

struct Csr {
  Buffer<EdgeCount> offsets;
  Buffer<NodeId> neighbors;

  [[nodiscard]] Rows rows() const { return {offsets, neighbors}; }
};

/// For a pass over the rows.
inline ThreadScope threads_for(Rows rows) {
  return ThreadScope::for_job(rows.offsets.size() + rows.neighbors.size());
}

/// What was dropped from the input.
struct Dropped {
  EdgeCount loops = 0;
  EdgeCount repeats = 0;
};

/// Rows whose neighbors row(v, emit) lists. It is called twice: to count, and to fill.
template <class RowOf>
Csr collect_rows(NodeId nodes, const RowOf& row) {
  Csr csr{Buffer<EdgeCount>(std::size_t{nodes} + 1), {}};
  csr.offsets[0] = 0;
  for_each_index(nodes, kNodesPerPiece, [&](NodeId v) {
    EdgeCount degree = 0;
    row(v, [&](NodeId /*neighbor*/) { ++degree; });
    csr.offsets[v + 1] = degree;
  });
  std::inclusive_scan(csr.offsets.begin(), csr.offsets.end(), csr.offsets.begin());
  csr.neighbors.resize(csr.offsets.back());
  for_each_index(nodes, kNodesPerPiece, [&](NodeId v) {
    NodeId* next = csr.neighbors.data() + csr.offsets[v];
    row(v, [&](NodeId neighbor) { *next++ = neighbor; });
  });
  return csr;
}

/// Rows in the order of the edges, which come in any number of parts.
Csr group_by_source(NodeId nodes, const std::vector<std::span<const Edge>>& parts);

/// Its rows are sorted, whatever the order in `rows`.
Csr transpose(Rows rows);

/// `spare` is scratch memory, which the caller keeps for the next time.
void sort_ids(std::span<NodeId> ids, std::vector<NodeId>& spare);

/// Sorts the rows, and drops their loops and repeats. The first row is that of `first_node`.
Csr simplify(Csr csr, Dropped& dropped, NodeId first_node = 0);

/// The union of two simple graphs on the same nodes.
Csr merge_rows(Rows a, Rows b);

/// A hash of the arcs that does not depend on their order. Stored ids files hold it, so it must
/// never change.
std::uint64_t fingerprint(Rows rows, NodeId first_node = 0);

/// Makes Graphs of arrays that are known to be simple.
struct GraphFactory {
  static Graph directed(Csr out, Csr in);
  static Graph undirected(Csr symmetric);
};

/// A directed graph from valid rows in any order.
Graph build_graph(Csr unsorted, Dropped& dropped);

}  // namespace bfs
