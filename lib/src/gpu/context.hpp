// The card, stream and allocator that GPU work uses. This header is plain C++, so that no_cuda.cpp
// can stand in for it in a build without nvcc.

#pragma once

#include <atomic>
#include <cstddef>
#include <memory>
#include <string>

#include "bfs/error.hpp"
#include "bfs/gpu_options.hpp"

namespace bfs::cuda {

inline constexpr unsigned kWarpSize = 32;

/// In one grid, on every card.
inline constexpr unsigned kMostBlocks = 0x7FFF'FFFF;

struct Card {
  int index = 0;
  std::string name;
  int capability_major = 0;
  int capability_minor = 0;
  unsigned multiprocessors = 0;
  unsigned threads_per_multiprocessor = 0;
  unsigned max_block_size = 0;
  std::size_t max_shared_bytes_per_block = 0;
  std::size_t shared_bytes_per_multiprocessor = 0;
  std::size_t l2_bytes = 0;
  std::size_t memory_bytes = 0;
  bool has_cooperative_launch = false;
  bool has_watchdog = false;  ///< it drives a display, so its driver ends a long kernel
};

/// The machine has no GPU at all, as against one that cannot be used.
class GpuAbsent : public GpuUnavailable {
 public:
  using GpuUnavailable::GpuUnavailable;
};

/// Where GPU work happens: a card, a stream and an allocator. Copies share the count of memory.
class Context {
 public:
  /// Starts CUDA on the card. Throws GpuUnavailable, with the reason.
  explicit Context(const GpuOptions& options = {}, gpu::Stream stream = nullptr);

  [[nodiscard]] const Card& card() const { return shared_->card; }
  [[nodiscard]] gpu::Stream stream() const { return stream_; }

  [[nodiscard]] Context on(gpu::Stream stream) const {
    Context other = *this;
    other.stream_ = stream;
    return other;
  }

  /// Waits for the stream.
  void wait() const;

  /// Throws GpuOutOfMemory, with both figures.
  [[nodiscard]] void* allocate(std::size_t bytes) const;
  void deallocate(void* memory, std::size_t bytes) const noexcept;

  /// Throws as allocate() would.
  void require_free(std::size_t bytes) const;

  /// For memory that only gains speed. The caller's own allocator is never asked for that.
  [[nodiscard]] bool has_room(std::size_t bytes) const {
    return shared_->allocator == nullptr && bytes <= free_bytes();
  }

  /// Within the limit. Only the caller's own allocator knows what it has left, so with one, this is
  /// all that the limit leaves.
  [[nodiscard]] std::size_t free_bytes() const;
  [[nodiscard]] std::size_t used_bytes() const { return shared_->used_bytes; }
  [[nodiscard]] std::size_t peak_bytes() const { return shared_->peak_bytes; }

 private:
  [[nodiscard]] std::size_t left_of_limit() const;
  [[noreturn]] void refuse(std::size_t bytes) const;

  struct Shared {
    Card card;
    gpu::Allocator* allocator = nullptr;
    std::size_t limit = 0;
    std::atomic<std::size_t> used_bytes = 0;
    std::atomic<std::size_t> peak_bytes = 0;
  };

  std::shared_ptr<Shared> shared_;
  gpu::Stream stream_;
};

/// For a program that uses one card: otherwise each call would end by returning to card 0, which
/// starts CUDA there too. Throws GpuUnavailable.
void make_current(int index);

// Both go in the order of the context's stream, and wait for it.
void upload_bytes(const Context& context, void* device, const void* host, std::size_t bytes);
void download_bytes(const Context& context, void* host, const void* device, std::size_t bytes);

}  // namespace bfs::cuda
