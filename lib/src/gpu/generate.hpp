#pragma once

#include "gpu/device_choice.hpp"
#include "gpu/device_csr.hpp"
#include "graph/generate.hpp"

namespace bfs {

/// The graph of generate_graph(recipe), made on either device. `note` takes the reason for passing
/// over a GPU, which is mostly empty.
template <class Note>
Graph generate_graph_on(const GraphRecipe& recipe, Device device, const GpuOptions& gpu,
                        const Note& note) {
  constexpr double kCpuNsPerDraw = 140;
  const EdgeRecipe edges(recipe);
  const double cpu_ns = kCpuNsPerDraw * static_cast<double>(edges.draws()) / thread_count();
  return on_device(
      device, cpu_ns > gpu_start_ns({0, 2 * edges.draws(), false}, thread_count()),
      [&] { return cuda::download_csr(cuda::build_csr(cuda::Context(gpu), edges)); },
      [&](const std::string& why) {
        note(why);
        return generate_graph(recipe);
      });
}

}  // namespace bfs
