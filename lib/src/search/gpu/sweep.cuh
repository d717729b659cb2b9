#pragma once

#include "search/gpu/search_view.cuh"

namespace bfs::cuda {

/// Makes a bitmap from an array with an element for each node, a lane to a node and with several
/// loads in flight. visit(node, load(node), its bit in load_word(word)) gives a node's new bit, and
/// store(word, bits) takes them.
template <class Load, class LoadWord, class Visit, class Store>
__device__ void sweep(unsigned first_word, unsigned last_word, const Load& load,
                      const LoadWord& load_word, const Visit& visit, const Store& store) {
  for (unsigned word = first_word + warp_in_grid() * kSweepWords; word < last_word;
       word += warps_in_grid() * kSweepWords) {
    const NodeId first = word * kWarpSize + lane_id();
    const unsigned own_word = word + lane_id() % kSweepWords;
    const unsigned loaded_word = load_word(own_word);
    decltype(load(first)) loaded[kSweepWords];
#pragma unroll
    for (unsigned k = 0; k < kSweepWords; ++k) loaded[k] = load(first + k * kWarpSize);

    unsigned own_bits = 0;
#pragma unroll
    for (unsigned k = 0; k < kSweepWords; ++k) {
      const bool was_set = (from_lane(loaded_word, k) >> lane_id() & 1) != 0;
      const unsigned bits =
          __ballot_sync(kAllLanes, visit(first + k * kWarpSize, loaded[k], was_set));
      if (lane_id() == k) own_bits = bits;
    }
    if (lane_id() < kSweepWords) store(own_word, own_bits);
  }
}

}  // namespace bfs::cuda
