#pragma once

#include <cstddef>

namespace bfs::cuda {

/// Throws GpuOutOfMemory, with both figures, unless `bytes` more are free.
void require_free_bytes(std::size_t bytes);

/// The device memory that this thread has allocated and not freed.
struct MemoryUse {
  std::ptrdiff_t bytes = 0;
  std::ptrdiff_t peak_bytes = 0;
};
MemoryUse& thread_memory_use();

void* allocate_bytes(std::size_t bytes);
void free_bytes(void* memory, std::size_t bytes) noexcept;

}  // namespace bfs::cuda
