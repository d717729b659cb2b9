#include "gpu/inspect_rows.cuh"
#include "gpu/owned_rows.cuh"
#include "graph/csr.hpp"
#include "graph/validate.hpp"

namespace bfs::cuda {

Graph download_csr(const DeviceCsr& csr) {
  const auto download_rows = [&](gpu::Rows rows) {
    Csr host{Buffer<EdgeCount>(rows.offsets.size()), Buffer<NodeId>(rows.neighbors.size())};
    download(csr.context, rows.offsets.data(), std::span(host.offsets));
    download(csr.context, rows.neighbors.data(), std::span(host.neighbors));
    return host;
  };
  return with_gpu(csr.context, [&] {
    return csr.directed() ? GraphFactory::directed(download_rows(csr.out), download_rows(csr.in))
                          : GraphFactory::undirected(download_rows(csr.out));
  });
}

DeviceCsr borrow_csr(gpu::Rows out, gpu::Rows in, const GpuOptions& options, gpu::Stream stream) {
  const Context context(near_memory(options, out.offsets.data()), stream);
  if (reinterpret_cast<std::uintptr_t>(in.neighbors.data()) % sizeof(uint4) != 0) {
    throw InputError("borrowed neighbors must be 16-byte aligned");
  }
  return with_gpu(context, [&] {
    const RowsFacts forward = inspect_rows(context, out);
    const RowsFacts backward = inspect_rows(context, in);
    require_borrowable(!forward.has_unsorted_row && !backward.has_unsorted_row,
                       out.offsets.size() == in.offsets.size() &&
                           forward.turned_fingerprint == backward.fingerprint);
    return DeviceCsr{context.on(nullptr), out, in};
  });
}

}  // namespace bfs::cuda
