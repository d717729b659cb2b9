// A whole search in one kernel. Its blocks are all resident, so they can meet at a grid barrier
// after each move, and the host hears nothing until the search is over.

#include <cooperative_groups.h>

#include "bfs/error.hpp"
#include "search/gpu/bottom_up.cuh"
#include "search/gpu/spread.cuh"
#include "search/gpu/sprint.cuh"
#include "search/gpu/top_down.cuh"
#include "search/gpu/upkeep.cuh"

namespace bfs::cuda {
namespace {

__device__ void make_move(const Level& level) {
  switch (level.plan().move) {
    case Move::reset:
      reset(level);
      break;
    case Move::seed:
      seed(level);
      break;
    case Move::push:
      push(level);
      break;
    case Move::sprint:
      sprint(level);
      break;
    case Move::spread:
      spread(level);
      break;
    case Move::spread_long:
      spread_long(level);
      break;
    case Move::scatter:
      scatter(level);
      break;
    case Move::gather:
      gather(level);
      break;
    case Move::pull:
      pull(level);
      break;
    case Move::pull_long:
      pull_long(level);
      break;
    case Move::list:
      list_marked(level);
      break;
    default:
      rewind(level);
      break;
  }
}

/// One thread of each block reads the grid's totals and plans the block's next move.
__device__ void plan_next_move(const Level& level) {
  const SearchView& search = level.search;
  BlockState& block = level.block;
  const Tally tally = level.tally();
  const Depth target_depth =
      search.target == kNoNode ? kUnreached : depth_of(search.keys[search.target]);
  if (blockIdx.x == 0 && block.phase + 1 < kPhaseRecords) {
    search.records[block.phase + 1] = {clock64(), block.plan.depth, block.plan.move};
  }
  block.plan.advance(search.limits, {search.lists.unpack(tally.listed), tally.found,
                                     tally.exact_depth, target_depth});
  ++block.phase;
  block.found = block.staged = 0;
}

__global__ void __launch_bounds__(kSearchBlockSize, 1)
    search_kernel(const __grid_constant__ SearchView search) {
  __shared__ BlockState block;
  const Level level{search, block};
  const bool leads_block = threadIdx.x == 0;
  const bool leads_grid = leads_block && blockIdx.x == 0;
  if (leads_block) {
    block.plan.start();
    block.phase = block.found = block.staged = 0;
  }
  if (leads_grid) search.records[0] = {clock64(), 0, Move::reset};
  __syncthreads();

  while (block.plan.move != Move::done) {
    // One tally is being filled, and slow blocks may still read the last. This clears the third.
    if (leads_grid) search.tallies[(block.phase + 1) % 3] = {0, 0, kUnreached};
    make_move(level);
    __syncthreads();
    if (leads_block && block.found != 0) atomicAdd(&level.tally().found, block.found);
    cooperative_groups::this_grid().sync();
    if (leads_block) plan_next_move(level);
    __syncthreads();
  }
  if (leads_grid) {
    search.records[min(block.phase + 1, kPhaseRecords - 1)] = {clock64(), 0, Move::done};
  }
}

}  // namespace

unsigned search_blocks(const Card& card) {
  return std::min(cooperative_blocks(card, search_kernel, kSearchBlockSize), card.multiprocessors);
}

void launch_search(const SearchView& view, cudaStream_t stream) {
  launch_cooperative(search_kernel, view.limits.tuning.blocks, kSearchBlockSize, view, stream);
}

}  // namespace bfs::cuda
