#include <algorithm>
#include <limits>
#include <new>
#include <string>

#include "gpu/runtime.cuh"

namespace bfs::cuda {
namespace {

__global__ void do_nothing() {}

std::string version_name(int version) {
  return std::to_string(version / 1000) + '.' + std::to_string(version % 1000 / 10);
}

void require_usable(cudaError_t status) {
  if (status == cudaSuccess) return;
  cudaGetLastError();
  const std::string unusable = "no usable GPU: ";
  int driver = 0;
  cudaDriverGetVersion(&driver);
  if (driver == 0) throw GpuAbsent(unusable + "there is no NVIDIA driver");
  if (status == cudaErrorNoDevice) throw GpuAbsent(unusable + cudaGetErrorString(status));
  if (status == cudaErrorInsufficientDriver) {
    throw GpuUnavailable(unusable + "the driver is for CUDA " + version_name(driver) +
                         ", and this build needs " + version_name(CUDART_VERSION));
  }
  const bool lacks_code = status == cudaErrorNoKernelImageForDevice ||
                          status == cudaErrorInvalidDeviceFunction ||
                          status == cudaErrorUnsupportedPtxVersion;
  throw GpuUnavailable(unusable + cudaGetErrorString(status) +
                       (lacks_code ? "; build bfs on this machine, for its card" : ""));
}

Card start_card(int index) {
  int cards = 0;
  require_usable(cudaGetDeviceCount(&cards));
  if (index == kCurrentGpu) require_usable(cudaGetDevice(&index));
  if (index < 0 || index >= cards) {
    throw GpuUnavailable("no usable GPU: there is no GPU " + std::to_string(index) +
                         "; the last is GPU " + std::to_string(cards - 1));
  }
  cudaDeviceProp properties{};
  cudaFuncAttributes attributes{};
  require_usable(cudaGetDeviceProperties(&properties, index));
  const OnCard on_card(index, std::nothrow);
  require_usable(on_card.status());
  require_usable(cudaFuncGetAttributes(&attributes, do_nothing));
  Card card{};
  card.index = index;
  card.name = properties.name;
  card.capability_major = properties.major;
  card.capability_minor = properties.minor;
  card.multiprocessors = static_cast<unsigned>(properties.multiProcessorCount);
  card.threads_per_multiprocessor = static_cast<unsigned>(properties.maxThreadsPerMultiProcessor);
  card.max_block_size = static_cast<unsigned>(properties.maxThreadsPerBlock);
  card.max_shared_bytes_per_block = properties.sharedMemPerBlockOptin;
  card.shared_bytes_per_multiprocessor = properties.sharedMemPerMultiprocessor;
  card.l2_bytes = static_cast<std::size_t>(properties.l2CacheSize);
  card.memory_bytes = properties.totalGlobalMem;
  card.has_cooperative_launch = properties.cooperativeLaunch != 0;
  int has_watchdog = 0;
  require_usable(cudaDeviceGetAttribute(&has_watchdog, cudaDevAttrKernelExecTimeout, index));
  card.has_watchdog = has_watchdog != 0;
  return card;
}

[[noreturn]] void out_of_memory(std::size_t needed, const std::string& have) {
  throw GpuOutOfMemory("not enough GPU memory: " + std::to_string(needed) +
                       " bytes are needed and " + have);
}

}  // namespace

Context::Context(const GpuOptions& options, gpu::Stream stream)
    : shared_(std::make_shared<Shared>()), stream_(stream) {
  shared_->card = start_card(options.index);
  shared_->allocator = options.allocator;
  shared_->limit =
      options.memory_limit != 0 ? options.memory_limit : std::numeric_limits<std::size_t>::max();
}

void make_current(int index) {
  cudaSetDevice(index);  // if it fails, the next line says why
  start_card(index);
}

void Context::wait() const { check(cudaStreamSynchronize(stream_), "running a kernel"); }

std::size_t Context::left_of_limit() const {
  return shared_->limit - std::min(shared_->limit, used_bytes());
}

void Context::refuse(std::size_t bytes) const {
  const std::size_t free = free_bytes();
  out_of_memory(bytes, std::to_string(free) +
                           (free == left_of_limit() ? " are left of the limit" : " are free"));
}

std::size_t Context::free_bytes() const {
  if (shared_->allocator != nullptr) return left_of_limit();
  const OnCard on_card(card().index);
  std::size_t free = 0;
  std::size_t total = 0;
  check(cudaMemGetInfo(&free, &total), "asking for its free memory");
  return std::min(free, left_of_limit());
}

void Context::require_free(std::size_t bytes) const {
  if (bytes > free_bytes()) refuse(bytes);
}

void* Context::allocate(std::size_t bytes) const {
  const OnCard on_card(card().index);
  if (bytes > left_of_limit()) refuse(bytes);
  void* memory = nullptr;
  if (shared_->allocator != nullptr) {
    try {
      memory = shared_->allocator->allocate(bytes, stream_);
    } catch (const std::bad_alloc&) {
      out_of_memory(bytes, "the allocator refused them");
    }
  } else if (const auto status = cudaMalloc(&memory, bytes); status == cudaErrorMemoryAllocation) {
    cudaGetLastError();
    refuse(bytes);
  } else {
    check(status, "allocating memory");
  }
  const std::size_t used = shared_->used_bytes += bytes;
  for (std::size_t peak = 0;
       peak < used && !shared_->peak_bytes.compare_exchange_weak(peak, used);) {
  }
  return memory;
}

void Context::deallocate(void* memory, std::size_t bytes) const noexcept {
  const OnCard on_card(card().index, std::nothrow);
  if (shared_->allocator != nullptr) {
    cudaDeviceSynchronize();  // as cudaFree does: any stream may still be using the memory
    shared_->allocator->deallocate(memory, bytes);
  } else {
    cudaFree(memory);
  }
  shared_->used_bytes -= bytes;
}

}  // namespace bfs::cuda
