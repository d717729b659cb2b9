#pragma once

#include <string>

#include "bfs/error.hpp"
#include "bfs/tools/gpu_info.hpp"
#include "bfs/types.hpp"

namespace bfs {

/// Whether to try the GPU. A small job never starts CUDA to ask.
bool prefers_gpu(Device device, bool repays_gpu);

/// Returns on_gpu() or on_cpu(why). Only Device::automatic turns from a full GPU to the CPU, and
/// `why` is then the GPU's message.
template <class OnGpu, class OnCpu>
auto on_device(Device device, bool repays_gpu, const OnGpu& on_gpu, const OnCpu& on_cpu) {
  if (!prefers_gpu(device, repays_gpu)) return on_cpu(std::string());
  try {
    return on_gpu();
  } catch (const GpuOutOfMemory& error) {
    if (device == Device::gpu) throw;
    return on_cpu(std::string(error.what()));
  }
}

}  // namespace bfs
