#pragma once

#include "bfs/gpu.hpp"

namespace bfs::cuda {

/// What a kernel sees of a CSR graph.
struct RowsView {
  const EdgeCount* offsets;
  const NodeId* neighbors;

  static RowsView of(gpu::Rows rows) { return {rows.offsets.data(), rows.neighbors.data()}; }

  [[nodiscard]] __device__ EdgeCount begin(NodeId v) const { return __ldg(offsets + v); }
  [[nodiscard]] __device__ EdgeCount end(NodeId v) const { return __ldg(offsets + v + 1); }
  [[nodiscard]] __device__ EdgeCount degree(NodeId v) const { return end(v) - begin(v); }
};

}  // namespace bfs::cuda
