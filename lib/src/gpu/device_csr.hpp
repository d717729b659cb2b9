// The one form that a graph has on the GPU, and the ways to get one. All wait for the stream.

#pragma once

#include <memory>

#include "bfs/gpu.hpp"
#include "gpu/context.hpp"
#include "graph/edge_recipe.hpp"

namespace bfs {

/// If the card is too small, `neighbors` is pinned host memory, and the first rows have a copy.
struct DeviceRows : gpu::Rows {
  DeviceRows(gpu::Rows rows = {}) : gpu::Rows(rows) {}

  gpu::Span<const NodeId> copy;  ///< on the card; whole rows, and readable to a multiple of four
};

/// Its rows are sorted and hold no loops or repeats. Copies share storage.
struct DeviceCsr {
  cuda::Context context;  ///< on the default stream: the one that built it may be gone
  DeviceRows out;
  DeviceRows in;
  std::shared_ptr<const void> storage{};  ///< null if the rows are borrowed
  std::size_t host_row_bytes = 0;         ///< that only the host has

  [[nodiscard]] NodeId node_count() const { return static_cast<NodeId>(out.offsets.size() - 1); }
  [[nodiscard]] EdgeCount arc_count() const { return out.neighbors.size(); }
  [[nodiscard]] bool directed() const {
    return out.offsets.data() != in.offsets.data() || out.neighbors.data() != in.neighbors.data();
  }

  [[nodiscard]] float host_share() const {
    const auto arcs = static_cast<float>(arc_count() * (directed() ? 2 : 1));
    return host_row_bytes == 0 ? 0 : static_cast<float>(host_row_bytes) / sizeof(NodeId) / arcs;
  }

  static const DeviceCsr& of(const gpu::DeviceGraph& graph) { return *graph.csr_; }
};

namespace cuda {

/// What a graph's users need of the card, in bytes.
struct Room {
  std::size_t least = 0;   ///< if the whole graph leaves less, rows stay on the host
  std::size_t wanted = 0;  ///< that much is then worth more than rows
};

/// One search fits the least, and a shared pass of full width what is wanted.
inline Room room_for_any_use(const Graph& graph) {
  constexpr std::size_t kLeastNodeBytes = 56;
  constexpr std::size_t kWantedNodeBytes = 280;
  const std::size_t for_long_rows = graph.arc_count() / 16;
  return {graph.node_count() * kLeastNodeBytes + for_long_rows,
          graph.node_count() * kWantedNodeBytes + for_long_rows};
}

/// Throws GpuOutOfMemory if not even the offsets fit, or if the rows cannot be pinned.
DeviceCsr upload_csr(const Context& context, const Graph& graph, Room room = {});
Graph download_csr(const DeviceCsr& csr);

/// Throws InputError unless the rows are as Graph::borrow demands.
DeviceCsr borrow_csr(gpu::Rows out, gpu::Rows in, const GpuOptions& options, gpu::Stream stream);

/// Throws InputError if an id is out of range.
DeviceCsr build_csr(NodeId nodes, gpu::Ids from, gpu::Ids to, const gpu::BuildOptions& options,
                    gpu::Stream stream);

/// CUB gets this many arcs at a time where it cannot count further.
inline constexpr std::size_t kSliceArcs = 1 << 30;

DeviceCsr build_csr(const Context& context, const EdgeRecipe& recipe,
                    std::size_t slice_arcs = kSliceArcs);

}  // namespace cuda
}  // namespace bfs
