#include "base/stopwatch.hpp"
#include "bfs/gpu.hpp"
#include "gpu/device_vector.cuh"
#include "graph/timed_build.hpp"

namespace bfs::app {
namespace {

__global__ void draw_edges(EdgeRecipe recipe, NodeId* from, NodeId* to) {
  for (auto i = cuda::thread_in_grid(); i < recipe.draws(); i += cuda::threads_in_grid()) {
    const Edge edge = recipe(i);
    from[i] = edge.from;
    to[i] = edge.to;
  }
}

}  // namespace

TimedBuild time_build(const cuda::Context& context, const EdgeRecipe& recipe, unsigned runs) {
  const cuda::DeviceVector<NodeId> from(context, recipe.draws());
  const cuda::DeviceVector<NodeId> to(context, recipe.draws());
  draw_edges<<<cuda::resident_blocks(context.card()), cuda::kBlockSize, 0, context.stream()>>>(
      recipe, from.raw(), to.raw());
  cuda::check_launch();
  for (std::vector<double> ms;;) {
    Stopwatch watch;
    const auto graph = gpu::DeviceGraph::from_edges(
        recipe.nodes(), {from.raw(), from.size()}, {to.raw(), to.size()},
        {.undirected = !recipe.directed()}, context.stream());
    ms.push_back(watch.lap_ms());
    if (ms.size() > runs) return {{ms.begin() + 1, ms.end()}, graph.download()};
  }
}

}  // namespace bfs::app
