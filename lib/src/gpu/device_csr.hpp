// The one form that a graph has on the GPU, and the ways to get one. All wait for the stream.

#pragma once

#include <memory>

#include "bfs/gpu.hpp"
#include "gpu/context.hpp"
#include "graph/edge_recipe.hpp"

namespace bfs {

/// Its rows are sorted and hold no loops or repeats. Copies share storage.
struct DeviceCsr {
  cuda::Context context;  ///< on the default stream: the one that built it may be gone
  gpu::Rows out;
  gpu::Rows in;
  std::shared_ptr<const void> storage{};  ///< null if the rows are borrowed

  [[nodiscard]] NodeId node_count() const { return static_cast<NodeId>(out.offsets.size() - 1); }
  [[nodiscard]] EdgeCount arc_count() const { return out.neighbors.size(); }
  [[nodiscard]] bool directed() const {
    return out.offsets.data() != in.offsets.data() || out.neighbors.data() != in.neighbors.data();
  }

  static const DeviceCsr& of(const gpu::DeviceGraph& graph) { return *graph.csr_; }
};

namespace cuda {

DeviceCsr upload_csr(const Context& context, const Graph& graph);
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
