#pragma once

#include <memory>
#include <utility>

#include "gpu/device_csr.hpp"
#include "gpu/device_vector.cuh"

namespace bfs::cuda {

struct OwnedRows {
  DeviceVector<EdgeCount> offsets;
  DeviceVector<NodeId> neighbors;

  [[nodiscard]] gpu::Rows rows() const { return {offsets, neighbors}; }
};

inline OwnedRows upload_rows(const Context& context, Rows rows) {
  return {upload(context, rows.offsets), upload(context, rows.neighbors)};
}

/// For an undirected graph `in` is empty.
inline DeviceCsr csr_owning(const Context& context, OwnedRows out, OwnedRows in) {
  const gpu::Rows out_rows = out.rows();
  const gpu::Rows in_rows = in.offsets.size() == 0 ? out_rows : in.rows();
  return {context.on(nullptr), out_rows, in_rows,
          std::make_shared<std::pair<OwnedRows, OwnedRows>>(std::move(out), std::move(in))};
}

}  // namespace bfs::cuda
