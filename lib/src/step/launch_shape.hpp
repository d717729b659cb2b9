// Launch shapes of the lab's two kernels, which have a thread for each frontier node.

#pragma once

#include <cstddef>

#include "bfs/step.hpp"
#include "gpu/context.hpp"

namespace bfs {

/// Fills in the blocks and threads that `shape` leaves open.
LaunchShape with_default_grid(LaunchShape shape, std::size_t frontier_size);

/// The same, but throws InputError if the card does not allow the shape.
LaunchShape complete_shape(const cuda::Card& card, LaunchShape shape, std::size_t frontier_size);

/// Throws InputError if a launch option is more than the card allows.
void require_at_most(unsigned value, unsigned limit, const char* what);

namespace cuda {

/// Blocks that a multiprocessor holds at once.
unsigned global_queue_occupancy(const Context& context, LaunchShape shape);
unsigned block_queue_occupancy(const Context& context, LaunchShape shape);

}  // namespace cuda
}  // namespace bfs
