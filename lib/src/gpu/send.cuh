// Host data that goes to the device inside kernel arguments. CUDA copies those at the launch, so
// unlike a memcpy this never waits for the stream, and a captured graph holds its own copy.

#pragma once

#include <span>

#include "gpu/runtime.cuh"

namespace bfs::cuda {

/// Kernel arguments are limited to 4 kB.
struct Parcel {
  static constexpr unsigned kCapacity = 1000;
  unsigned size;
  unsigned words[kCapacity];
};

void load_send_kernels();

void send_words(std::span<const unsigned> words, unsigned* device, cudaStream_t stream);

/// Sets these bits of a bitmap.
void send_bits(std::span<const unsigned> positions, unsigned* bitmap, cudaStream_t stream);

}  // namespace bfs::cuda
