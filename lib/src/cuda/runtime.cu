#include <memory>
#include <string>

#include "bfs/error.hpp"
#include "cuda/runtime.cuh"

namespace bfs {
namespace cuda {
namespace {

/// Holds the stream while the host queues the timed work, which keeps host time out of the events.
__global__ void hold_stream() {
  constexpr long long kCycles = 60'000;
  const long long start = clock64();
  while (clock64() - start < kCycles) {
  }
}

using Event = std::unique_ptr<CUevent_st, cudaError_t (*)(cudaEvent_t)>;

Event make_event() {
  cudaEvent_t event = nullptr;
  check(cudaEventCreate(&event), "creating an event");
  return {event, cudaEventDestroy};
}

void require(cudaError_t status) {
  if (status == cudaSuccess) return;
  throw GpuUnavailable(std::string("no usable GPU: ") +
                       (status == cudaErrorInsufficientDriver
                            ? "the NVIDIA driver is missing, or too old for this build"
                            : cudaGetErrorString(status)));
}

tools::GpuInfo start_gpu() {
  int device = 0;
  cudaDeviceProp properties{};
  cudaFuncAttributes attributes{};
  require(cudaGetDevice(&device));
  require(cudaGetDeviceProperties(&properties, device));
  // Creates the context, and fails on a card that this build has no code for.
  require(cudaFuncGetAttributes(&attributes, hold_stream));
  return {
      .name = properties.name,
      .capability_major = properties.major,
      .capability_minor = properties.minor,
      .multiprocessors = static_cast<unsigned>(properties.multiProcessorCount),
      .threads_per_multiprocessor = static_cast<unsigned>(properties.maxThreadsPerMultiProcessor),
      .max_block_size = static_cast<unsigned>(properties.maxThreadsPerBlock),
      .max_shared_bytes_per_block = properties.sharedMemPerBlockOptin,
      .l2_bytes = static_cast<std::size_t>(properties.l2CacheSize),
      .memory_bytes = properties.totalGlobalMem,
  };
}

}  // namespace

void check(cudaError_t status, const char* action) {
  if (status == cudaSuccess) return;
  cudaGetLastError();  // so that a later, unrelated check does not report it again
  throw GpuError(std::string("the GPU failed while ") + action + ": " + cudaGetErrorString(status));
}

double time_on_gpu(const std::function<void()>& launch) {
  const Event start = make_event();
  const Event stop = make_event();
  check(cudaEventRecord(start.get()), "recording an event");
  launch();
  check(cudaEventRecord(stop.get()), "recording an event");
  check_launch();
  check(cudaEventSynchronize(stop.get()), "running a kernel");
  float ms = 0;
  check(cudaEventElapsedTime(&ms, start.get(), stop.get()), "reading an event");
  return ms;
}

std::vector<double> sample_on_gpu(unsigned runs, const std::function<void()>& reset,
                                  const std::function<void()>& launch) {
  std::vector<double> samples;
  for (unsigned run = 0; run <= runs; ++run) {
    reset();
    hold_stream<<<1, 1>>>();
    const double ms = time_on_gpu(launch);
    if (run > 0) samples.push_back(ms);
  }
  return samples;
}

}  // namespace cuda

const tools::GpuInfo& tools::gpu_info() {
  static const GpuInfo info = cuda::start_gpu();
  return info;
}

}  // namespace bfs
