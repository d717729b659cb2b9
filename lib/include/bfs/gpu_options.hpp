#pragma once

#include <cstddef>

struct CUstream_st;

namespace bfs {
namespace gpu {

/// A cudaStream_t.
using Stream = CUstream_st*;

/// A source of device memory, such as a pool. It is called with its card current, from any thread
/// that makes or destroys an object of this library.
class Allocator {
 public:
  virtual ~Allocator() = default;

  /// Memory aligned to 256 bytes, for work queued on `stream` from now on. Throws std::bad_alloc.
  virtual void* allocate(std::size_t bytes, Stream stream) = 0;

  /// No work on the card uses the memory any more.
  virtual void deallocate(void* memory, std::size_t bytes) noexcept = 0;
};

}  // namespace gpu

/// The card that holds the device memory passed in, or else the calling thread's current one.
inline constexpr int kCurrentGpu = -1;

/// An object stays on its card, and no call changes which card is current.
struct GpuOptions {
  int index = kCurrentGpu;              ///< as CUDA numbers the cards
  gpu::Allocator* allocator = nullptr;  ///< must outlive all that it serves; null for cudaMalloc

  /// The most bytes of the card that an object and its forks take; 0 for all that are free.
  /// Rows of a host graph that do not fit are read from pinned host memory.
  std::size_t memory_limit = 0;
};

}  // namespace bfs
