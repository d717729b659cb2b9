#pragma once

#include <cuda_runtime.h>

#include <cstddef>
#include <cstdint>
#include <functional>
#include <vector>

#include "bfs/tools/gpu_info.hpp"
#include "core/arithmetic.hpp"

namespace bfs::cuda {

/// Throws a GpuError that says what was being done.
void check(cudaError_t status, const char* action);

inline void check_launch() { check(cudaGetLastError(), "launching a kernel"); }

/// Milliseconds that the work queued by `launch` takes on the GPU.
double time_on_gpu(const std::function<void()>& launch);

/// A warm-up and then `runs` timed runs, each after an untimed reset. The host's time to queue
/// the work is left out.
std::vector<double> sample_on_gpu(unsigned runs, const std::function<void()>& reset,
                                  const std::function<void()>& launch);

/// At least one, since an empty grid is an error.
inline unsigned blocks_for(std::uint64_t items, unsigned per_block) {
  return items == 0 ? 1 : static_cast<unsigned>(ceil_div<std::uint64_t>(items, per_block));
}

/// The number of blocks that fills the card once.
inline unsigned resident_blocks(unsigned block_size) {
  const tools::GpuInfo& gpu = tools::gpu_info();
  return gpu.multiprocessors * (gpu.threads_per_multiprocessor / block_size);
}

/// How many blocks of a kernel one multiprocessor holds at once.
template <class Kernel>
unsigned occupancy(Kernel kernel, unsigned block_size, std::size_t shared_bytes = 0) {
  int blocks = 0;
  check(cudaOccupancyMaxActiveBlocksPerMultiprocessor(&blocks, kernel, static_cast<int>(block_size),
                                                      shared_bytes),
        "loading a kernel");
  return static_cast<unsigned>(blocks);
}

// 64 bits: a grid can hold more than 2^32 threads.
__device__ inline std::uint64_t thread_in_grid() {
  return std::uint64_t{blockIdx.x} * blockDim.x + threadIdx.x;
}
__device__ inline std::uint64_t threads_in_grid() { return std::uint64_t{gridDim.x} * blockDim.x; }

}  // namespace bfs::cuda
