#include "gpu/runtime.cuh"
#include "lab/sampling.hpp"

namespace bfs::app {
namespace {

__global__ void spin() {
  constexpr long long kCycles = 60'000;
  const long long start = clock64();
  while (clock64() - start < kCycles) {
  }
}

}  // namespace

void hold_stream(const cuda::Context& context) {
  spin<<<1, 1, 0, context.stream()>>>();
  cuda::check_launch();
}

}  // namespace bfs::app
