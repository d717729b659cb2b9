#pragma once

#include "gpu/warp.cuh"

namespace bfs::cuda {

/// Each lane holds a word of a bitmap. This deals the set bits out, one to a lane and 32 to a
/// batch, so that the warp stays full however sparse the words are. All lanes call together.
class WarpBits {
 public:
  struct Place {
    unsigned lane;
    unsigned bit;
  };

  __device__ explicit WarpBits(unsigned word) : word_(word), items_(count_bits(word)) {}

  [[nodiscard]] __device__ unsigned total() const { return items_.total(); }

  /// Where the item-th set bit is. Past total() the answer is in range and means nothing.
  [[nodiscard]] __device__ Place locate(unsigned item) const {
    const unsigned owner = items_.owner(item);
    const unsigned word = from_lane(word_, owner);
    unsigned skip = item - from_lane(items_.first(), owner);
    unsigned bit = 0;
#pragma unroll
    for (unsigned width = kWarpSize / 2; width > 0; width /= 2) {
      const unsigned below = count_bits(word >> bit & ((1U << width) - 1));
      if (skip >= below) {
        skip -= below;
        bit += width;
      }
    }
    return {owner, bit};
  }

  /// Takes a vote on each item of the batch that starts at `batch`. Returns the votes on this
  /// lane's own bits, bit k for its k-th; OR those of all batches together and pass them to keep().
  [[nodiscard]] __device__ unsigned vote(unsigned batch, bool yes) const {
    const unsigned votes = __ballot_sync(kAllLanes, yes);
    const unsigned first = items_.first();
    // The clamping shifts give 0 from 32 on.
    return first >= batch ? __funnelshift_rc(votes, 0, first - batch)
                          : __funnelshift_lc(0, votes, batch - first);
  }

  /// This lane's word, with only the bits that were voted for.
  [[nodiscard]] __device__ unsigned keep(unsigned votes) const {
    unsigned kept = 0;
    for (unsigned left = word_; left != 0 && votes != 0; left &= left - 1, votes >>= 1) {
      if ((votes & 1) != 0) kept |= left & ~(left - 1);
    }
    return kept;
  }

 private:
  unsigned word_;
  WarpItems items_;
};

}  // namespace bfs::cuda
