#include <algorithm>
#include <string>

#include "bfs/error.hpp"
#include "cuda/device_memory.cuh"
#include "cuda/runtime.cuh"

namespace bfs::cuda {
namespace {

std::size_t bytes_free() {
  std::size_t free = 0;
  std::size_t total = 0;
  check(cudaMemGetInfo(&free, &total), "asking for its free memory");
  return free;
}

[[noreturn]] void out_of_memory(std::size_t needed) {
  throw GpuOutOfMemory("not enough GPU memory: " + std::to_string(needed) +
                       " bytes are needed and " + std::to_string(bytes_free()) + " are free");
}

}  // namespace

void require_free_bytes(std::size_t bytes) {
  if (bytes > bytes_free()) out_of_memory(bytes);
}

MemoryUse& thread_memory_use() {
  thread_local MemoryUse use;
  return use;
}

void* allocate_bytes(std::size_t bytes) {
  void* memory = nullptr;
  const cudaError_t status = cudaMalloc(&memory, bytes);
  if (status == cudaErrorMemoryAllocation) {
    cudaGetLastError();
    out_of_memory(bytes);
  }
  check(status, "allocating memory");
  MemoryUse& use = thread_memory_use();
  use.bytes += static_cast<std::ptrdiff_t>(bytes);
  use.peak_bytes = std::max(use.peak_bytes, use.bytes);
  return memory;
}

void free_bytes(void* memory, std::size_t bytes) noexcept {
  cudaFree(memory);
  thread_memory_use().bytes -= static_cast<std::ptrdiff_t>(bytes);
}

}  // namespace bfs::cuda
