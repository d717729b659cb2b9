#include "step/launch_shape.hpp"

#include <algorithm>
#include <string>

#include "base/arithmetic.hpp"

namespace bfs {

LaunchShape with_default_grid(LaunchShape shape, std::size_t frontier_size) {
  constexpr unsigned kDefaultBlockSize = 128;
  if (shape.block_size == 0) shape.block_size = kDefaultBlockSize;
  if (shape.blocks == 0) {
    shape.blocks =
        std::max(1U, static_cast<unsigned>(ceil_div<std::size_t>(frontier_size, shape.block_size)));
  }
  return shape;
}

LaunchShape complete_shape(const cuda::Card& card, LaunchShape shape, std::size_t frontier_size) {
  shape = with_default_grid(shape, frontier_size);
  require_at_most(shape.block_size, card.max_block_size, "a block size");
  require_at_most(shape.blocks, cuda::kMostBlocks, "a block count");
  return shape;
}

void require_at_most(unsigned value, unsigned limit, const char* what) {
  if (value <= limit) return;
  throw InputError(what + (" of " + std::to_string(value)) + " is too large: this card allows " +
                   std::to_string(limit));
}

}  // namespace bfs
