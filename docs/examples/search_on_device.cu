// Builds a graph from edges that are on the GPU, searches it, and goes on with the result there.

#include <thrust/count.h>
#include <thrust/device_vector.h>
#include <thrust/execution_policy.h>

#include <bfs/gpu.hpp>
#include <iostream>
#include <vector>

namespace {

struct IsReached {
  __device__ bool operator()(bfs::Visit visit) const { return visit.depth != bfs::kUnreached; }
};

}  // namespace

int main() try {
  cudaStream_t stream = nullptr;
  if (cudaStreamCreate(&stream) != cudaSuccess) {
    std::cerr << "no usable GPU\n";
    return 3;
  }
  // The path 0 - 1 - 2, and a lone node 3.
  const thrust::device_vector<int> from = std::vector{2, 0};
  const thrust::device_vector<int> to = std::vector{1, 1};
  const auto graph = bfs::gpu::DeviceGraph::from_edges(4, from, to, {.undirected = true}, stream);

  bfs::gpu::Searcher searcher(graph, stream);
  thrust::device_vector<bfs::Visit> visits(4);
  searcher.search({.sources = {0}}, visits, stream);
  std::cout << thrust::count_if(thrust::cuda::par.on(stream), visits.begin(), visits.end(),
                                IsReached{})
            << " nodes reached\n";
  cudaStreamDestroy(stream);
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 2;
}
