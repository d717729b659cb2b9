#include "search/estimates.hpp"

#include <cmath>

#include "gpu/device_choice.hpp"
#include "search/cpu/cpu_engine.hpp"
#include "search/gpu/arrays.hpp"

namespace bfs {

std::size_t most_search_bytes(const Graph& graph, Device device) {
  const NodeId nodes = graph.node_count();
  return csr_bytes(graph) +
         (device == Device::gpu ? cuda::search_bytes(nodes) : cpu::search_bytes(nodes));
}

bool search_repays_gpu(const GraphSize& graph, unsigned threads) {
  // A sparse graph is usually deep: it goes top-down, in levels too narrow for many threads.
  constexpr double kSparseDegree = 8;
  constexpr double kSparseNodeNs = 45;
  constexpr double kDenseNodeNs = 60;
  const NodeId nodes = graph.nodes;
  const bool is_sparse = static_cast<double>(graph.arcs) < kSparseDegree * nodes;
  const double cpu_ns =
      is_sparse ? nodes * kSparseNodeNs / std::sqrt(threads) : nodes * kDenseNodeNs / threads;
  return cpu_ns > gpu_start_ns(graph, threads, sizeof(Visit) * nodes);
}

SearcherOptions for_one_search(const Graph& graph, SearcherOptions options) {
  const GraphSize size{graph.node_count(), graph.arc_count(), graph.directed()};
  if (options.device == Device::automatic && !search_repays_gpu(size, thread_count()))
    options.device = Device::cpu;
  return options;
}

}  // namespace bfs
