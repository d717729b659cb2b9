// gpu::DeviceGraph, the public wrapper of a DeviceCsr.

#include <string>
#include <utility>

#include "gpu/device_csr.hpp"

namespace bfs::gpu {

DeviceGraph::DeviceGraph(DeviceCsr csr) : csr_(std::make_shared<DeviceCsr>(std::move(csr))) {}

DeviceGraph::DeviceGraph(const Graph& graph, const GpuOptions& options)
    : DeviceGraph(cuda::upload_csr(cuda::Context(options), graph, cuda::room_for_any_use(graph))) {}

DeviceGraph DeviceGraph::from_edges(NodeId node_count, Ids from, Ids to,
                                    const BuildOptions& options, Stream stream) {
  if (node_count > kMaxNodes) throw InputError("more than " + std::to_string(kMaxNodes) + " nodes");
  if (from.size() != to.size()) {
    throw InputError("there are " + std::to_string(from.size()) + " ids in `from` and " +
                     std::to_string(to.size()) + " in `to`");
  }
  return DeviceGraph(cuda::build_csr(node_count, from, to, options, stream));
}

DeviceGraph DeviceGraph::borrow(Rows out, Rows in, const GpuOptions& options, Stream stream) {
  return DeviceGraph(cuda::borrow_csr(out, in, options, stream));
}

NodeId DeviceGraph::node_count() const { return csr_->node_count(); }
bool DeviceGraph::directed() const { return csr_->directed(); }
Rows DeviceGraph::out() const { return csr_->out; }
Rows DeviceGraph::in() const { return csr_->in; }
Graph DeviceGraph::download() const { return cuda::download_csr(*csr_); }

}  // namespace bfs::gpu
