#pragma once

#include <numeric>

#include "base/parallel.hpp"
#include "graph/csr.hpp"

namespace bfs {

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

}  // namespace bfs
