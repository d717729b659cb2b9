#pragma once

#include <vector>

#include "gpu/context.hpp"
#include "graph/edge_recipe.hpp"

namespace bfs::app {

struct TimedBuild {
  std::vector<double> ms;
  Graph graph;  ///< the last one built
};

/// Draws the edges into two arrays on the GPU, and times gpu::DeviceGraph::from_edges on them by
/// the host's clock, after a warm-up.
TimedBuild time_build(const cuda::Context& context, const EdgeRecipe& recipe, unsigned runs);

}  // namespace bfs::app
