#pragma once

#include <thrust/device_malloc_allocator.h>
#include <thrust/device_vector.h>
#include <thrust/system_error.h>

#include <ranges>
#include <span>
#include <string>
#include <vector>

#include "bfs/error.hpp"
#include "cuda/device_memory.cuh"
#include "cuda/runtime.cuh"

namespace bfs::cuda {

/// Reports a full card as GpuOutOfMemory, and leaves new elements unwritten.
template <class T>
struct DeviceAllocator : thrust::device_malloc_allocator<T> {
  template <class U>
  struct rebind {  // NOLINT(readability-identifier-naming): the allocator protocol's name
    using other = DeviceAllocator<U>;
  };

  thrust::device_ptr<T> allocate(std::size_t count) {
    return thrust::device_ptr<T>(static_cast<T*>(allocate_bytes(count * sizeof(T))));
  }
  void deallocate(thrust::device_ptr<T> memory, std::size_t count) noexcept {
    free_bytes(memory.get(), count * sizeof(T));
  }
  __host__ __device__ void construct(T* /*element*/) {}
};

template <class T>
using DeviceVector = thrust::device_vector<T, DeviceAllocator<T>>;

template <class Vector>
auto* raw(Vector& vector) {
  return thrust::raw_pointer_cast(vector.data());
}

template <class Range>
auto upload(const Range& host) {
  using T = std::ranges::range_value_t<Range>;
  DeviceVector<T> device(host.size());
  check(cudaMemcpy(raw(device), host.data(), host.size() * sizeof(T), cudaMemcpyHostToDevice),
        "uploading");
  return device;
}

template <class T>
void download(const T* device, std::span<T> host) {
  check(cudaMemcpy(host.data(), device, host.size_bytes(), cudaMemcpyDeviceToHost), "downloading");
}

template <class T>
std::vector<T> download(const T* device, std::size_t count) {
  std::vector<T> host(count);
  download(device, std::span(host));
  return host;
}

/// Either side may be the host's.
template <class T>
void copy_on_stream(T* to, const T* from, std::size_t count, cudaStream_t stream) {
  if (count == 0) return;
  check(cudaMemcpyAsync(to, from, count * sizeof(T), cudaMemcpyDefault, stream), "copying");
}

template <class Vector>
void fill_bytes(Vector& vector, int byte, cudaStream_t stream = nullptr) {
  check(cudaMemsetAsync(raw(vector), byte, vector.size() * sizeof(*raw(vector)), stream),
        "filling memory");
}

/// CUB's algorithms are called twice: to ask how much scratch memory they need, and to run.
template <class Algorithm>
void run_cub(const char* action, const Algorithm& algorithm) {
  std::size_t bytes = 0;
  check(algorithm(nullptr, bytes), action);
  DeviceVector<char> scratch(bytes + 1);
  check(algorithm(raw(scratch), bytes), action);
}

/// Runs `work` on a started GPU, with Thrust's exceptions turned into ours.
template <class Work>
auto with_gpu(const Work& work) {
  tools::gpu_info();
  try {
    return work();
  } catch (const thrust::system_error& error) {
    throw GpuError(std::string("the GPU failed: ") + error.what());
  }
}

}  // namespace bfs::cuda
