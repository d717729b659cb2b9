// A grid barrier that carries the move's totals. A block adds its arrival and its count of finds to
// one word, so the load that ends the wait has also read the sum.

#pragma once

#include <cuda/atomic>

#include "search/gpu/level.cuh"

namespace bfs::cuda {

/// One thread of each block makes one, once its block has finished the move.
class Meeting {
 public:
  __device__ explicit Meeting(const Level& level)
      : search_(level.search), tally_(search_.tallies[level.block.turn]) {
    const unsigned found = level.block.found;
    word().fetch_add((found & ~kWroteTally) | std::uint64_t{1} << kArrivedShift |
                         std::uint64_t{found / kWroteTally} << kWroteShift,
                     ::cuda::memory_order_release);
  }

  [[nodiscard]] __device__ MoveOutcome wait() const {
    std::uint64_t sums = 0;
    while (static_cast<std::uint16_t>(sums >> kArrivedShift) != gridDim.x) {
      sums = word().load(::cuda::memory_order_acquire);
    }
    MoveOutcome outcome{{0, 0}, static_cast<unsigned>(sums), kUnreached, kUnreached};
    if (sums >> kWroteShift != 0) {
      outcome.listed = search_.lists.unpack(tally_.listed);
      outcome.exact_depth = ~tally_.inexact;
    }
    if (search_.target != kNoNode) outcome.target_depth = depth_of(search_.keys[search_.target]);
    return outcome;
  }

 private:
  // Above the finds are counted the blocks that have arrived, and those that wrote in the tally.
  static constexpr unsigned kArrivedShift = 32;
  static constexpr unsigned kWroteShift = 48;

  using Word = ::cuda::atomic_ref<std::uint64_t, ::cuda::thread_scope_device>;

  [[nodiscard]] __device__ Word word() const { return Word(tally_.meeting); }

  const SearchView& search_;
  LevelTally& tally_;
};

}  // namespace bfs::cuda
