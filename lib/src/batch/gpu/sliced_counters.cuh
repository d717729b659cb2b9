#pragma once

#include "gpu/warp.cuh"

namespace bfs::cuda {

/// 32 counters in a thread's registers, sliced: plane k holds bit k of all of them. Adding a word
/// counts each of its bits, for the price of one ripple through the planes.
class SlicedCounters {
 public:
  /// Counter b goes to totals[b * 32 + lane], so that a warp's lanes hit different banks.
  __device__ explicit SlicedCounters(unsigned* totals) : totals_(totals) {}

  __device__ void add(unsigned bits) {
#pragma unroll
    for (unsigned& plane : planes_) {
      const unsigned carry = plane & bits;
      plane ^= bits;
      bits = carry;
    }
    if (++added_ == (1U << kPlanes) - 1) flush();
  }

  __device__ void flush() {
    unsigned used = 0;
#pragma unroll
    for (const unsigned plane : planes_) used |= plane;
    for (; used != 0; used &= used - 1) {
      const unsigned bit = lowest_bit(used);
      unsigned count = 0;
#pragma unroll
      for (unsigned k = 0; k < kPlanes; ++k) count |= (planes_[k] >> bit & 1) << k;
      atomicAdd(totals_ + bit * kWarpSize + lane_id(), count);
    }
#pragma unroll
    for (unsigned& plane : planes_) plane = 0;
    added_ = 0;
  }

 private:
  static constexpr unsigned kPlanes = 7;

  unsigned* totals_;
  unsigned planes_[kPlanes] = {};
  unsigned added_ = 0;
};

}  // namespace bfs::cuda
