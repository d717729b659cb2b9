#pragma once

#include "search/gpu/level.cuh"

namespace bfs::cuda {

/// Moves the first `count` bits of a thread's words, which lie `stride` apart, to `nodes`.
template <unsigned kWords>
__device__ void take_nodes(unsigned (&bits)[kWords], unsigned first_word, unsigned stride,
                           NodeId* nodes, unsigned count) {
  unsigned taken = 0;
#pragma unroll
  for (unsigned k = 0; k < kWords; ++k) {
    for (; bits[k] != 0 && taken < count; bits[k] &= bits[k] - 1) {
      nodes[taken++] = (first_word + k * stride) * kWarpSize + lowest_bit(bits[k]);
    }
  }
}

/// Hands a block its share of a marked frontier, less the dead ends, as visit(count) with the nodes
/// in block.batch. note(word, marks) sees each word that has marks. The whole block must call this.
template <class Note, class Visit>
__device__ void for_each_marked_batch(const Level& level, const Note& note, const Visit& visit) {
  constexpr unsigned kInFlight = 4;
  constexpr unsigned kSectorWords = 8;
  BlockState& block = level.block;
  const unsigned* const reached = level.reached();
  const unsigned* const older = level.other_bitmap();
  const unsigned words = level.search.graph.words;
  const unsigned stride = gridDim.x * kSearchBlockSize;
  // Blocks take the sectors in turn, so that a frontier in one place is shared out.
  const unsigned own_word = (threadIdx.x / kSectorWords * gridDim.x + blockIdx.x) * kSectorWords +
                            threadIdx.x % kSectorWords;

  unsigned handed = 0;
  for (unsigned tile = 0; tile < words; tile += kInFlight * stride) {
    const unsigned first_word = tile + own_word;
    unsigned bits[kInFlight] = {};
    unsigned before[kInFlight] = {};
    unsigned leading_on[kInFlight] = {};
#pragma unroll
    for (unsigned k = 0; k < kInFlight; ++k) {
      const unsigned word = first_word + k * stride;
      if (word >= words) break;
      bits[k] = reached[word];
      // A spread is already adding to this one, but only nodes that the newer one lacks.
      before[k] = __ldcg(older + word);
      leading_on[k] = __ldg(level.search.graph.leading_on + word);
    }
    unsigned any = 0;
#pragma unroll
    for (unsigned k = 0; k < kInFlight; ++k) any |= bits[k] &= ~before[k];

    unsigned slot = 0;
    unsigned end = 0;
    if (any != 0) {
#pragma unroll
      for (unsigned k = 0; k < kInFlight; ++k) {
        if (bits[k] != 0) note(first_word + k * stride, bits[k]);
        bits[k] &= leading_on[k];
        end += count_bits(bits[k]);
      }
      slot = atomicAdd(&block.staged, end);
      end += slot;
    }

    for (bool goes_on = true; goes_on;) {
      const unsigned stop = min(end, handed + kSearchBlockSize);
      if (slot < stop) {
        take_nodes(bits, first_word, stride, block.batch.nodes + (slot - handed), stop - slot);
        slot = stop;
      }
      if (threadIdx.x == 0) block.batch.size = 0;
      __syncthreads();
      const unsigned left = block.staged - handed;
      if (left > 0) visit(min(left, kSearchBlockSize));
      handed += min(left, kSearchBlockSize);
      goes_on = left > kSearchBlockSize;
      __syncthreads();
    }
  }
}

}  // namespace bfs::cuda
