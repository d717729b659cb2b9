#pragma once

#include <cstddef>

namespace bfs::cuda {

/// Throws GpuOutOfMemory, with both figures, unless `bytes` more are free.
void require_free_bytes(std::size_t bytes);

void* allocate_bytes(std::size_t bytes);
void free_bytes(void* memory, std::size_t bytes) noexcept;

}  // namespace bfs::cuda
