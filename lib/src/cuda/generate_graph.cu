// Draws every arc as a 64-bit key, and sorts the keys into rows.

#include <thrust/binary_search.h>
#include <thrust/execution_policy.h>

#include <bit>
#include <cub/device/device_radix_sort.cuh>
#include <cub/device/device_select.cuh>

#include "core/csr.hpp"
#include "cuda/backend.hpp"
#include "cuda/device_vector.cuh"

namespace bfs::cuda {
namespace {

constexpr unsigned kBlockSize = 256;

/// The row above the neighbor. Loops go to a row past the last, where they are cut off.
using Arc = std::uint64_t;

enum class Arcs : std::uint8_t { forward, backward, both };

__global__ void draw_arcs(EdgeRecipe recipe, Arcs which, Arc* arcs) {
  for (auto i = thread_in_grid(); i < recipe.draws(); i += threads_in_grid()) {
    Edge edge = recipe(i);
    if (edge.from == edge.to) edge = {recipe.nodes(), recipe.nodes()};
    const Arc forward = Arc{edge.from} << 32 | edge.to;
    const Arc backward = Arc{edge.to} << 32 | edge.from;
    arcs[i] = which == Arcs::backward ? backward : forward;
    if (which == Arcs::both) arcs[recipe.draws() + i] = backward;
  }
}

__global__ void split_arcs(const Arc* arcs, const std::int64_t* count, NodeId nodes,
                           EdgeCount* offsets, NodeId* neighbors) {
  const Arc* const end = arcs + *count;
  for (auto v = thread_in_grid(); v <= nodes; v += threads_in_grid()) {
    offsets[v] =
        static_cast<EdgeCount>(thrust::lower_bound(thrust::seq, arcs, end, v << 32) - arcs);
  }
  for (auto i = thread_in_grid(); arcs + i < end; i += threads_in_grid()) {
    neighbors[i] = static_cast<NodeId>(arcs[i]);
  }
}

Csr generate_rows(const EdgeRecipe& recipe, Arcs which) {
  const EdgeCount drawn = recipe.draws() * (which == Arcs::both ? 2 : 1);
  const auto count = static_cast<std::int64_t>(drawn);
  const unsigned blocks = resident_blocks(kBlockSize);
  DeviceVector<Arc> first(drawn);
  DeviceVector<Arc> second(drawn);
  DeviceVector<std::int64_t> distinct(1);
  DeviceVector<EdgeCount> offsets(std::size_t{recipe.nodes()} + 1);
  draw_arcs<<<blocks, kBlockSize>>>(recipe, which, raw(first));
  check_launch();

  cub::DoubleBuffer<Arc> arcs(raw(first), raw(second));
  const int bits = 32 + static_cast<int>(std::bit_width(recipe.nodes()));
  run_cub("sorting", [&](void* scratch, std::size_t& bytes) {
    return cub::DeviceRadixSort::SortKeys(scratch, bytes, arcs, count, 0, bits);
  });
  run_cub("dropping repeats", [&](void* scratch, std::size_t& bytes) {
    return cub::DeviceSelect::Unique(scratch, bytes, arcs.Current(), arcs.Alternate(),
                                     raw(distinct), count);
  });
  auto* const neighbors = reinterpret_cast<NodeId*>(arcs.Current());
  split_arcs<<<blocks, kBlockSize>>>(arcs.Alternate(), raw(distinct), recipe.nodes(), raw(offsets),
                                     neighbors);
  check_launch();

  Csr csr{Buffer<EdgeCount>(offsets.size()), {}};
  download(raw(offsets), std::span(csr.offsets));
  csr.neighbors.resize(csr.offsets.back());
  download(neighbors, std::span(csr.neighbors));
  return csr;
}

}  // namespace

Graph generate_graph(const EdgeRecipe& recipe) {
  return with_gpu([&] {
    if (!recipe.directed()) return GraphFactory::undirected(generate_rows(recipe, Arcs::both));
    return GraphFactory::directed(generate_rows(recipe, Arcs::forward),
                                  generate_rows(recipe, Arcs::backward));
  });
}

}  // namespace bfs::cuda
