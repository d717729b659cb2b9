#pragma once

#include "gpu/runtime.cuh"
#include "gpu/warp.cuh"

namespace bfs::cuda {

__device__ inline bool has_bit(const unsigned* bitmap, NodeId v) {
  return (bitmap[v / kWarpSize] >> v % kWarpSize & 1) != 0;
}

__device__ inline void set_bit(unsigned* bitmap, NodeId v) {
  atomicOr(bitmap + v / kWarpSize, 1U << v % kWarpSize);
}

/// Calls visit(position) for the set bits of load(0) to load(words - 1), a thread to a word.
template <class Load, class Visit>
__device__ void for_each_bit(unsigned words, const Load& load, const Visit& visit) {
  for (auto i = thread_in_grid(); i < words; i += threads_in_grid()) {
    const auto word = static_cast<unsigned>(i);
    for (unsigned bits = load(word); bits != 0; bits &= bits - 1) {
      visit(word * kWarpSize + lowest_bit(bits));
    }
  }
}

}  // namespace bfs::cuda
