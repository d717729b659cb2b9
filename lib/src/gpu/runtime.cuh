// The CUDA runtime's calls, with errors as exceptions.

#pragma once

#include <cuda_runtime.h>

#include <cstddef>
#include <cstdint>
#include <functional>
#include <new>

#include "base/arithmetic.hpp"
#include "gpu/context.hpp"

namespace bfs::cuda {

/// For kernels with no reason to choose another.
inline constexpr unsigned kBlockSize = 256;

/// Throws a GpuError that says what was being done.
void check(cudaError_t status, const char* action);

inline void check_launch() { check(cudaGetLastError(), "launching a kernel"); }

/// Makes a card this thread's current one for as long as it lives.
class OnCard {
 public:
  explicit OnCard(int index) : OnCard(index, std::nothrow) { check(status_, "choosing the card"); }
  OnCard(int index, std::nothrow_t /*tag*/);
  OnCard(const OnCard&) = delete;
  OnCard& operator=(const OnCard&) = delete;
  ~OnCard();

  [[nodiscard]] cudaError_t status() const { return status_; }

 private:
  int index_;
  int previous_;
  cudaError_t status_;
};

/// `options`, with the card that holds `memory` if they name none.
GpuOptions near_memory(GpuOptions options, const void* memory);

/// Milliseconds that the work which `launch` queues on the context's stream takes.
double time_on_gpu(const Context& context, const std::function<void()>& launch);

/// CUDA loads a kernel at its first launch, which is slow and can wait for the whole card.
template <class... Kernels>
void load_kernels(Kernels*... kernels) {
  cudaFuncAttributes attributes{};
  (check(cudaFuncGetAttributes(&attributes, kernels), "loading a kernel"), ...);
}

/// At least one, since an empty grid is an error.
inline unsigned blocks_for(std::uint64_t items, unsigned per_block = kBlockSize) {
  return items == 0 ? 1 : static_cast<unsigned>(ceil_div<std::uint64_t>(items, per_block));
}

/// The number of blocks that fills the card once.
inline unsigned resident_blocks(const Card& card, unsigned block_size = kBlockSize) {
  return card.multiprocessors * (card.threads_per_multiprocessor / block_size);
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

/// Lets a kernel use all of a block's shared memory, and returns how much of it is dynamic.
template <class Kernel>
std::size_t allow_all_shared_memory(const Card& card, Kernel* kernel) {
  cudaFuncAttributes attributes{};
  check(cudaFuncGetAttributes(&attributes, kernel), "inspecting a kernel");
  const std::size_t bytes = card.max_shared_bytes_per_block - attributes.sharedSizeBytes;
  check(cudaFuncSetAttribute(kernel, cudaFuncAttributeMaxDynamicSharedMemorySize,
                             static_cast<int>(bytes)),
        "reserving shared memory");
  return bytes;
}

/// The most blocks of a kernel that can meet at a grid barrier. Throws GpuUnavailable if none can.
template <class Kernel>
unsigned cooperative_blocks(const Card& card, Kernel* kernel, unsigned block_size) {
  if (!card.has_cooperative_launch) {
    throw GpuUnavailable("no usable GPU: a search needs cooperative launch, which it lacks");
  }
  const unsigned blocks = occupancy(kernel, block_size) * card.multiprocessors;
  if (blocks == 0) throw GpuUnavailable("no usable GPU: the search does not fit it");
  return blocks;
}

template <class Argument>
void launch_cooperative(void (*kernel)(Argument), unsigned blocks, unsigned block_size,
                        Argument argument, cudaStream_t stream, std::size_t shared_bytes = 0) {
  void* arguments[] = {&argument};
  // Up to CUDA 12.5 the typed overload does not take a function.
  check(cudaLaunchCooperativeKernel(reinterpret_cast<const void*>(kernel), blocks, block_size,
                                    arguments, shared_bytes, stream),
        "launching the search");
}

// 64 bits: a grid can hold more than 2^32 threads.
__device__ inline std::uint64_t thread_in_grid() {
  return std::uint64_t{blockIdx.x} * blockDim.x + threadIdx.x;
}
__device__ inline std::uint64_t threads_in_grid() { return std::uint64_t{gridDim.x} * blockDim.x; }

}  // namespace bfs::cuda
