#pragma once

#include <thrust/device_malloc_allocator.h>
#include <thrust/device_vector.h>
#include <thrust/system_error.h>

#include <limits>
#include <memory>
#include <ranges>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "gpu/runtime.cuh"

namespace bfs::cuda {

/// Takes memory from a Context, and leaves new elements unwritten.
template <class T>
struct ContextAllocator : thrust::device_malloc_allocator<T> {
  template <class U>
  struct rebind {  // NOLINT(readability-identifier-naming): the allocator protocol's name
    using other = ContextAllocator<U>;
  };

  thrust::device_ptr<T> allocate(std::size_t count) {
    return thrust::device_ptr<T>(static_cast<T*>(context->allocate(count * sizeof(T))));
  }
  void deallocate(thrust::device_ptr<T> memory, std::size_t count) noexcept {
    context->deallocate(memory.get(), count * sizeof(T));
  }
  __host__ __device__ void construct(T* /*element*/) {}

  const Context* context = nullptr;
};

/// A Thrust vector of fixed size that keeps its context alive. It holds 16-byte chunks whatever
/// T is, so that Thrust's kernels are compiled once and not for each type.
template <class T>
class DeviceVector {
 public:
  DeviceVector() = default;
  DeviceVector(const Context& context, std::size_t size)
      : storage_(size == 0 ? nullptr : std::make_unique<Storage>(context, size)), size_(size) {}

  [[nodiscard]] T* data() const {
    return storage_ ? reinterpret_cast<T*>(storage_->chunks.data().get()) : nullptr;
  }
  [[nodiscard]] std::size_t size() const { return size_; }

 private:
  using Chunk = uint4;

  struct Storage {
    Storage(Context owner, std::size_t size)
        : context(std::move(owner)),
          chunks(ceil_div(size * sizeof(T), sizeof(Chunk)), ContextAllocator<Chunk>{{}, &context}) {
    }

    Context context;
    thrust::device_vector<Chunk, ContextAllocator<Chunk>> chunks;
  };

  std::unique_ptr<Storage> storage_;
  std::size_t size_ = 0;
};

/// Either side may be the host's.
template <class T>
void copy_on_stream(T* to, const T* from, std::size_t count, cudaStream_t stream) {
  if (count == 0) return;
  check(cudaMemcpyAsync(to, from, count * sizeof(T), cudaMemcpyDefault, stream), "copying");
}

template <class T>
void fill_bytes(const DeviceVector<T>& vector, int byte, cudaStream_t stream) {
  if (vector.size() == 0) return;
  check(cudaMemsetAsync(vector.data(), byte, vector.size() * sizeof(T), stream), "filling memory");
}

template <class Range>
auto upload(const Context& context, const Range& host) {
  DeviceVector<std::ranges::range_value_t<Range>> device(context, host.size());
  upload_bytes(context, device.data(), host.data(), host.size() * sizeof(*host.data()));
  return device;
}

template <class T>
void download(const Context& context, const T* device, std::span<T> host) {
  download_bytes(context, host.data(), device, host.size_bytes());
}

template <class T>
std::vector<T> download(const Context& context, const T* device, std::size_t count) {
  std::vector<T> host(count);
  download(context, device, std::span(host));
  return host;
}

template <class T>
T download_one(const Context& context, const T* device) {
  return download(context, device, 1).front();
}

/// Up to CUDA 12.8, CUB's scans and selections take an int, and cut a longer count in silence.
inline int cub_count(std::size_t count) {
  if (std::cmp_greater(count, std::numeric_limits<int>::max())) {
    throw GpuError("the GPU failed: " + std::to_string(count) + " items are too many for CUB");
  }
  return static_cast<int>(count);
}

/// CUB's algorithms are called twice: to ask how much scratch memory they need, and to run.
template <class Algorithm>
void run_cub(const Context& context, const char* action, const Algorithm& algorithm) {
  std::size_t bytes = 0;
  check(algorithm(nullptr, bytes), action);
  const DeviceVector<char> scratch(context, bytes + 1);
  check(algorithm(scratch.data(), bytes), action);
  context.wait();
}

/// Every way into the GPU code goes through this: it runs `work` on the context's card, with
/// Thrust's exceptions turned into ours.
template <class Work>
auto with_gpu(const Context& context, const Work& work) {
  const OnCard on_card(context.card().index);
  cudaGetLastError();  // CUB and check_launch() would take the caller's old error for a new one
  try {
    return work();
  } catch (const thrust::system_error& error) {
    throw GpuError(std::string("the GPU failed: ") + error.what());
  }
}

}  // namespace bfs::cuda
