// Uploads a graph.
//
// A graph goes to the card whole if it can. Otherwise its offsets and first rows do, and kernels
// read the other rows over the bus, where they lie on the host.

#include <algorithm>
#include <optional>

#include "base/buffer.hpp"
#include "gpu/owned_rows.cuh"
#include "graph/graph_facts.hpp"

namespace bfs::cuda {
namespace {

bool is_pinned(const void* host) {
  cudaPointerAttributes attributes{};
  check(cudaPointerGetAttributes(&attributes, host), "finding the rows");
  return attributes.type != cudaMemoryTypeUnregistered;
}

/// A host array that kernels can read. It is pinned in place, or else copied: it may be unaligned,
/// read-only, or pinned by another searcher that can end first.
class PinnedArray {
 public:
  explicit PinnedArray(std::span<const NodeId> array) : memory_(nullptr, cudaFreeHost) {
    if (array.empty()) return;
    void* host = const_cast<NodeId*>(array.data());
    const std::size_t bytes = array.size_bytes();
    if (reinterpret_cast<std::uintptr_t>(host) % sizeof(uint4) == 0 && !is_pinned(host) &&
        cudaHostRegister(host, bytes, cudaHostRegisterMapped) == cudaSuccess) {
      memory_ = {host, cudaHostUnregister};
    } else {
      const cudaError_t status = cudaHostAlloc(&host, bytes, cudaHostAllocMapped);
      cudaGetLastError();
      if (status != cudaSuccess) {
        throw GpuOutOfMemory("not enough GPU memory for the rows, and their " +
                             std::to_string(bytes) +
                             " bytes cannot be pinned on the host: " + cudaGetErrorString(status));
      }
      memory_.reset(host);
      copy_in_parallel(static_cast<char*>(host), reinterpret_cast<const char*>(array.data()),
                       bytes);
    }
    check(cudaHostGetDevicePointer(&mapped_, host, 0), "mapping the rows");
  }

  [[nodiscard]] const NodeId* for_kernels() const { return static_cast<const NodeId*>(mapped_); }

 private:
  std::unique_ptr<void, cudaError_t (*)(void*)> memory_;
  void* mapped_ = nullptr;
};

class SplitRows {
 public:
  SplitRows(const Context& context, Rows rows, std::size_t room)
      : arcs_(rows.neighbors.size()),
        copied_arcs_(*(std::ranges::upper_bound(rows.offsets, room / sizeof(uint4) * 4) - 1)),
        pinned_(rows.neighbors),
        offsets_(upload(context, rows.offsets)),
        copy_(upload(context, rows.neighbors.first(
                                  std::min(arcs_, ceil_div<EdgeCount>(copied_arcs_, 4) * 4)))) {}

  [[nodiscard]] DeviceRows rows() const {
    DeviceRows rows({{offsets_.raw(), offsets_.size()}, {pinned_.for_kernels(), arcs_}});
    rows.copy = {copy_.raw(), copied_arcs_};
    return rows;
  }
  [[nodiscard]] std::size_t host_bytes() const { return (arcs_ - copied_arcs_) * sizeof(NodeId); }

 private:
  EdgeCount arcs_;
  EdgeCount copied_arcs_;
  PinnedArray pinned_;
  DeviceVector<EdgeCount> offsets_;  // these are freed first, which waits for the card
  DeviceVector<NodeId> copy_;
};

struct SplitGraph {
  SplitGraph(const Context& context, const Graph& graph, std::size_t room)
      : host(graph), out(context, graph.out(), room) {
    if (graph.directed()) in.emplace(context, graph.in(), room);
  }

  Graph host;
  SplitRows out;
  std::optional<SplitRows> in;
};

}  // namespace

DeviceCsr upload_csr(const Context& context, const Graph& graph, Room room) {
  // Each allocation is rounded up, by as much as a page of 2 MB.
  const std::size_t free =
      context.free_bytes() - std::min(context.free_bytes() / 64, std::size_t{64} << 20);
  const std::size_t directions = graph.directed() ? 2 : 1;
  const std::size_t offsets = directions * graph.out().offsets.size_bytes();
  return with_gpu(context, [&] {
    if (csr_bytes(graph) + room.least <= free) {
      return csr_owning(context, upload_rows(context, graph.out()),
                        graph.directed() ? upload_rows(context, graph.in()) : OwnedRows{});
    }
    const std::size_t spare = free - std::min(free, offsets + std::max(room.least, room.wanted));
    const auto split = std::make_shared<SplitGraph>(context, graph, spare / directions);
    const SplitRows& in = split->in ? *split->in : split->out;
    return DeviceCsr{context.on(nullptr), split->out.rows(), in.rows(), split,
                     split->out.host_bytes() + (split->in ? in.host_bytes() : 0)};
  });
}

}  // namespace bfs::cuda
