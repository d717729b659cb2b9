// A whole search in one kernel. Its blocks are all resident, so they can meet at a grid barrier
// after each move, and the host hears nothing until the search is over.

#include "bfs/error.hpp"
#include "search/gpu/barrier.cuh"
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
    case Move::clear:
      clear(level);
      break;
    case Move::seed:
      seed(level);
      break;
    case Move::push:
      push(level);
      break;
    case Move::sprint:
      level.search.limits.sprints_by_heads ? sprint<true>(level) : sprint<false>(level);
      break;
    case Move::spread:
      spread(level);
      break;
    case Move::scatter:
      scatter(level);
      break;
    case Move::gather:
      gather(level);
      break;
    case Move::pull:
      pull(level, level.reached());
      break;
    case Move::pull_long:
      pull_long(level, level.reached());
      break;
    case Move::list:
      list_marked(level);
      break;
    default:
      rewind(level);
      break;
  }
}

__device__ void record_phase(const Level& level) {
  const BlockState& block = level.block;
  if (block.phase + 1 >= kPhaseRecords && block.plan.move != Move::done) return;
  level.search.records[min(block.phase, kPhaseRecords - 1)] = {block.start_clock, block.plan.depth,
                                                               block.plan.move};
}

/// One thread of each block waits for the grid, and plans the block's next move.
__device__ void plan_next_move(const Level& level) {
  BlockState& block = level.block;
  const Meeting meeting(level);
  // What needs no totals is done while the others arrive.
  Planner plan = block.plan;
  if (blockIdx.x == 0) {
    record_phase(level);
    level.search.tallies[(block.turn + 2) % kTallies] = {};
  }
  ++block.phase;
  block.turn = (block.turn + 1) % kTallies;
  block.clear_counts();

  plan.advance(level.search.limits, meeting.wait());
  block.plan = plan;
  block.start_clock = clock64();
}

__global__ void __launch_bounds__(kSearchBlockSize, 1)
    search_kernel(const __grid_constant__ SearchView search) {
  __shared__ BlockState block;
  const Level level{search, block};
  if (threadIdx.x == 0) {
    block.start_clock = clock64();
    block.plan.start();
    block.turn = *search.next_turn;
    block.phase = 0;
    block.clear_counts();
  }
  __syncthreads();

  while (block.plan.move != Move::done) {
    make_move(level);
    __syncthreads();
    if (threadIdx.x == 0) plan_next_move(level);
    __syncthreads();
  }
  if (thread_in_grid() == 0) {
    record_phase(level);
    *search.next_turn = block.turn;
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
