// Searches a graph that is already on the GPU, and goes on with the result there.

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
  const thrust::device_vector<bfs::EdgeCount> offsets = std::vector<bfs::EdgeCount>{0, 1, 3, 4, 4};
  const thrust::device_vector<bfs::NodeId> neighbors = std::vector<bfs::NodeId>{1, 0, 2, 1};
  const bfs::gpu::Rows rows{offsets, neighbors};

  bfs::gpu::Searcher searcher(rows, rows, stream);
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
