#include <memory>
#include <string>

#include "gpu/runtime.cuh"

namespace bfs::cuda {
namespace {

using Event = std::unique_ptr<CUevent_st, cudaError_t (*)(cudaEvent_t)>;

Event make_event() {
  cudaEvent_t event = nullptr;
  check(cudaEventCreate(&event), "creating an event");
  return {event, cudaEventDestroy};
}

}  // namespace

void check(cudaError_t status, const char* action) {
  if (status == cudaSuccess) return;
  cudaGetLastError();  // so that a later, unrelated check does not report it again
  const std::string cause =
      status == cudaErrorLaunchTimeout
          ? "the card also drives a display, and its driver's watchdog ended a kernel that ran for "
            "some seconds; use the CPU, or a card with no display"
          : cudaGetErrorString(status);
  throw GpuError(std::string("the GPU failed while ") + action + ": " + cause);
}

OnCard::OnCard(int index, std::nothrow_t /*tag*/)
    : index_(index), previous_(index), status_(cudaGetDevice(&previous_)) {
  if (previous_ != index_) status_ = cudaSetDevice(index_);
}

OnCard::~OnCard() {
  if (previous_ != index_) cudaSetDevice(previous_);
}

GpuOptions near_memory(GpuOptions options, const void* memory) {
  cudaPointerAttributes attributes{};
  if (options.index == kCurrentGpu &&
      cudaPointerGetAttributes(&attributes, memory) == cudaSuccess &&
      attributes.type == cudaMemoryTypeDevice) {
    options.index = attributes.device;
  }
  return options;
}

double time_on_gpu(const Context& context, const std::function<void()>& launch) {
  const Event start = make_event();
  const Event stop = make_event();
  check(cudaEventRecord(start.get(), context.stream()), "recording an event");
  launch();
  check(cudaEventRecord(stop.get(), context.stream()), "recording an event");
  check_launch();
  check(cudaEventSynchronize(stop.get()), "running a kernel");
  float ms = 0;
  check(cudaEventElapsedTime(&ms, start.get(), stop.get()), "reading an event");
  return ms;
}

}  // namespace bfs::cuda
