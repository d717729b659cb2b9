#pragma once

#include <cstddef>
#include <string>

namespace bfs::tools {

/// In one grid, on every card.
inline constexpr unsigned kMostBlocks = 0x7FFF'FFFF;

struct GpuInfo {
  std::string name;
  int capability_major = 0;
  int capability_minor = 0;
  unsigned multiprocessors = 0;
  unsigned threads_per_multiprocessor = 0;
  unsigned max_block_size = 0;
  std::size_t max_shared_bytes_per_block = 0;
  std::size_t l2_bytes = 0;
  std::size_t memory_bytes = 0;
};

/// Starts CUDA on the first call. Throws GpuUnavailable, with the reason.
const GpuInfo& gpu_info();

/// Starts CUDA on the first call.
bool gpu_available();

}  // namespace bfs::tools
