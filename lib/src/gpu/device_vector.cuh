#pragma once

#include <thrust/device_malloc_allocator.h>
#include <thrust/device_vector.h>
#include <thrust/execution_policy.h>
#include <thrust/fill.h>
#include <thrust/system_error.h>

#include <limits>
#include <memory>
#include <ranges>
#include <span>
#include <string>
#include <type_traits>
#include <utility>
#include <vector>

#include "base/pages.hpp"
#include "gpu/runtime.cuh"

namespace bfs::cuda {

/// Gives Thrust the memory of a Context, which it keeps alive.
template <class T>
struct ContextAllocator : thrust::device_malloc_allocator<T> {
  // NOLINTBEGIN(readability-identifier-naming): the allocator protocol's names
  using propagate_on_container_move_assignment = std::true_type;
  using propagate_on_container_swap = std::true_type;
  template <class U>
  struct rebind {
    using other = ContextAllocator<U>;
  };
  // NOLINTEND(readability-identifier-naming)

  // Written out for the host alone: nvcc would make the defaults device functions too.
  // NOLINTBEGIN(modernize-use-equals-default)
  ContextAllocator() {}
  ContextAllocator(const ContextAllocator& other)
      : thrust::device_malloc_allocator<T>(), context(other.context) {}
  ContextAllocator& operator=(ContextAllocator other) {
    context.swap(other.context);
    return *this;
  }
  ~ContextAllocator() {}
  // NOLINTEND(modernize-use-equals-default)

  explicit ContextAllocator(const Context& owner) : context(std::make_shared<Context>(owner)) {}

  thrust::device_ptr<T> allocate(std::size_t count) {
    return thrust::device_ptr<T>(static_cast<T*>(context->allocate(count * sizeof(T))));
  }
  void deallocate(thrust::device_ptr<T> memory, std::size_t count) noexcept {
    context->deallocate(memory.get(), count * sizeof(T));
  }

  std::shared_ptr<const Context> context;  // null only in a vector that has no memory
};

/// A thrust::device_vector that can be moved but not copied, and whose elements start unwritten.
template <class T>
class DeviceVector : public thrust::device_vector<T, ContextAllocator<T>> {
 public:
  DeviceVector() = default;

  /// Thrust's own constructor would write every element, and wait for the default stream to do it.
  DeviceVector(const Context& context, std::size_t size)
      : thrust::device_vector<T, ContextAllocator<T>>(ContextAllocator<T>(context)) {
    this->m_storage.allocate(size);
    this->m_size = size;
  }

  // NOLINTBEGIN(performance-noexcept-move-constructor): Thrust's are not, so nvcc 12 would delete
  // them
  DeviceVector(DeviceVector&&) = default;
  DeviceVector& operator=(DeviceVector&&) = default;
  // NOLINTEND(performance-noexcept-move-constructor)
  ~DeviceVector() = default;

  /// For kernels, which may write through it. Null if the vector is empty.
  [[nodiscard]] T* raw() const { return const_cast<T*>(this->data().get()); }
};

/// Makes a Thrust algorithm queue its work on a stream, and return without waiting for it.
inline auto queued_on(cudaStream_t stream) { return thrust::cuda::par_nosync.on(stream); }

template <class T>
void fill(const DeviceVector<T>& vector, typename DeviceVector<T>::value_type value,
          cudaStream_t stream) {
  thrust::fill_n(queued_on(stream), vector.raw(), vector.size(), value);
}

/// Either side may be the host's.
template <class T>
void copy_on_stream(T* to, const T* from, std::size_t count, cudaStream_t stream) {
  if (count == 0) return;
  check(cudaMemcpyAsync(to, from, count * sizeof(T), cudaMemcpyDefault, stream), "copying");
}

template <class Range>
auto upload(const Context& context, const Range& host) {
  DeviceVector<std::ranges::range_value_t<Range>> device(context, host.size());
  upload_bytes(context, device.raw(), host.data(), host.size() * sizeof(*host.data()));
  return device;
}

template <class T>
void download(const Context& context, const T* device, std::span<T> host) {
  download_bytes(context, host.data(), device, host.size_bytes());
}

template <class T>
std::vector<T> download(const Context& context, const T* device, std::size_t count) {
  std::vector<T> host = large_vector<T>(count);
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
  check(algorithm(scratch.raw(), bytes), action);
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
    check(static_cast<cudaError_t>(error.code().value()), "running a Thrust algorithm");
    throw;
  }
}

}  // namespace bfs::cuda
