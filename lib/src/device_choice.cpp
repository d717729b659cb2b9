#include "device_choice.hpp"

namespace bfs {

bool tools::gpu_available() {
  try {
    gpu_info();
    return true;
  } catch (const GpuUnavailable&) {
    return false;
  }
}

bool prefers_gpu(Device device, bool repays_gpu) {
  if (device != Device::automatic) return device == Device::gpu;
  return repays_gpu && tools::gpu_available();
}

}  // namespace bfs
