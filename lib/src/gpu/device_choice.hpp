#pragma once

#include <string>

#include "bfs/types.hpp"
#include "gpu/context.hpp"

namespace bfs {

/// Returns on_gpu() or on_cpu(why). Device::automatic never starts CUDA for a job that does not
/// repay it, and turns to the CPU from a GPU that is full or unusable; `why` is then the reason.
template <class OnGpu, class OnCpu>
auto on_device(Device device, bool repays_gpu, const OnGpu& on_gpu, const OnCpu& on_cpu) {
  if (device == Device::gpu) return on_gpu();
  std::string why;
  try {
    if (device == Device::automatic && repays_gpu) return on_gpu();
  } catch (const cuda::GpuAbsent&) {
    why.clear();  // nothing was passed over
  } catch (const GpuUnavailable& error) {
    why = error.what();
  } catch (const GpuOutOfMemory& error) {
    why = error.what();
  }
  return on_cpu(why);
}

}  // namespace bfs
