// Large copies between the host and the card.
//
// CUDA copies pageable memory through a small pinned buffer, on one thread. Here all threads fill
// one pinned buffer while the card drains the other, which is several times as fast.

#include <algorithm>
#include <memory>

#include "base/buffer.hpp"
#include "gpu/runtime.cuh"

namespace bfs::cuda {
namespace {

constexpr std::size_t kSlabBytes = 8 << 20;

/// Less does not repay pinning the buffers.
constexpr std::size_t kStagedBytes = 8 * kSlabBytes;

using Pinned = std::unique_ptr<char, cudaError_t (*)(void*)>;

/// Null where the copy should be left to CUDA.
Pinned staging_for(const void* host, std::size_t bytes) {
  cudaPointerAttributes attributes{};
  void* memory = nullptr;
  if (bytes >= kStagedBytes && cudaPointerGetAttributes(&attributes, host) == cudaSuccess &&
      attributes.type == cudaMemoryTypeUnregistered &&
      cudaMallocHost(&memory, 2 * kSlabBytes) != cudaSuccess) {
    cudaGetLastError();
  }
  return {static_cast<char*>(memory), cudaFreeHost};
}

void queue_copy(const Context& context, void* to, const void* from, std::size_t bytes) {
  if (bytes == 0) return;
  check(cudaMemcpyAsync(to, from, bytes, cudaMemcpyDefault, context.stream()), "copying");
}

}  // namespace

void upload_bytes(const Context& context, void* device, const void* host, std::size_t bytes) {
  const OnCard on_card(context.card().index);
  const Pinned staging = staging_for(host, bytes);
  if (!staging) queue_copy(context, device, host, bytes);
  for (std::size_t done = 0; staging && done < bytes; done += kSlabBytes) {
    char* const slab = staging.get() + done % (2 * kSlabBytes);
    const std::size_t size = std::min(kSlabBytes, bytes - done);
    copy_in_parallel(slab, static_cast<const char*>(host) + done, size);
    context.wait();  // for the other slab, which is filled next
    queue_copy(context, static_cast<char*>(device) + done, slab, size);
  }
  context.wait();
}

void download_bytes(const Context& context, void* host, const void* device, std::size_t bytes) {
  const Pinned staging = staging_for(host, bytes);
  const auto slab = [&](std::size_t done) { return staging.get() + done % (2 * kSlabBytes); };
  const auto size = [&](std::size_t done) { return std::min(kSlabBytes, bytes - done); };
  queue_copy(context, staging ? slab(0) : host, device, staging ? size(0) : bytes);
  for (std::size_t done = 0; staging && done < bytes; done += kSlabBytes) {
    context.wait();
    if (const std::size_t next = done + kSlabBytes; next < bytes) {
      queue_copy(context, slab(next), static_cast<const char*>(device) + next, size(next));
    }
    copy_in_parallel(static_cast<char*>(host) + done, slab(done), size(done));
  }
  context.wait();
}

}  // namespace bfs::cuda
