#pragma once

#include <limits>
#include <map>
#include <new>

#include "gpu/runtime.cuh"
#include "support/testing.hpp"

namespace bfs::test {

struct CountingAllocator final : gpu::Allocator {
  void* allocate(std::size_t size, gpu::Stream stream) override {
    if (bytes + size > limit) throw std::bad_alloc();
    void* memory = nullptr;
    cuda::check(cudaMalloc(&memory, size), "allocating");
    cuda::check(cudaMemsetAsync(memory, 0xA5, size, stream), "filling");  // a pool's is not clean
    sizes[memory] = size;
    bytes += size;
    ++calls;
    return memory;
  }

  void deallocate(void* memory, std::size_t size) noexcept override {
    CHECK(sizes[memory] == size);
    bytes -= size;
    cudaFree(memory);
  }

  std::size_t limit = std::numeric_limits<std::size_t>::max();
  std::size_t bytes = 0;
  unsigned calls = 0;
  std::map<void*, std::size_t> sizes;
};

/// The options of a searcher or a step that runs on the GPU.
template <class Options>
Options on_gpu(const GpuOptions& gpu) {
  Options options;
  options.device = Device::gpu;
  options.gpu = gpu;
  return options;
}

}  // namespace bfs::test
