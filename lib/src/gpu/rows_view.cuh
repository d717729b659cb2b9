#pragma once

#include "gpu/device_csr.hpp"

namespace bfs::cuda {

/// Used like a pointer to the neighbors, of which only the first rows may be on the card.
struct Neighbors {
  const NodeId* all;
  const NodeId* copy;
  EdgeCount copied;

  /// The result is good to the end of that row.
  __device__ const NodeId* operator+(EdgeCount at) const { return (at < copied ? copy : all) + at; }
  __device__ NodeId operator[](EdgeCount at) const { return *(*this + at); }
};

/// What a kernel sees of a CSR graph.
struct RowsView {
  const EdgeCount* offsets;
  Neighbors neighbors;

  static RowsView of(const DeviceRows& rows) {
    return {rows.offsets.data(), {rows.neighbors.data(), rows.copy.data(), rows.copy.size()}};
  }

  [[nodiscard]] __device__ EdgeCount begin(NodeId v) const { return __ldg(offsets + v); }
  [[nodiscard]] __device__ EdgeCount end(NodeId v) const { return __ldg(offsets + v + 1); }
  [[nodiscard]] __device__ EdgeCount degree(NodeId v) const { return end(v) - begin(v); }
};

}  // namespace bfs::cuda
