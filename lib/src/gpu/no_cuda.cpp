#include "gpu/no_cuda.hpp"

#include <unistd.h>

#include "gpu/device_csr.hpp"

// NOLINTBEGIN(readability-named-parameter, readability-convert-member-functions-to-static)
namespace bfs::cuda {

void unavailable() {
  constexpr const char* kReason = "no usable GPU: this program was built without CUDA";
  if (::access("/dev/nvidiactl", F_OK) == 0) throw GpuUnavailable(kReason);
  throw GpuAbsent(kReason);
}

Context::Context(const GpuOptions&, gpu::Stream stream) : stream_(stream) { unavailable(); }
void Context::wait() const { unavailable(); }
void make_current(int) { unavailable(); }
void upload_bytes(const Context&, void*, const void*, std::size_t) { unavailable(); }

DeviceCsr upload_csr(const Context&, const Graph&, Room) { unavailable(); }
Graph download_csr(const DeviceCsr&) { unavailable(); }
DeviceCsr borrow_csr(gpu::Rows, gpu::Rows, const GpuOptions&, gpu::Stream) { unavailable(); }
DeviceCsr build_csr(NodeId, gpu::Ids, gpu::Ids, const gpu::BuildOptions&, gpu::Stream) {
  unavailable();
}
DeviceCsr build_csr(const Context&, const EdgeRecipe&, std::size_t) { unavailable(); }

}  // namespace bfs::cuda
// NOLINTEND(readability-named-parameter, readability-convert-member-functions-to-static)
