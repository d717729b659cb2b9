// Helpers for the one card that a command uses, which --gpu chooses.

#pragma once

#include <cstdio>
#include <future>
#include <optional>
#include <string>

#include "bfs/types.hpp"
#include "gpu/context.hpp"

namespace bfs::app {

/// Prints the reason why `auto` passed over a GPU, if there is one.
inline void note_fallback(const std::string& reason) {
  if (!reason.empty()) std::fprintf(stderr, "bfs: %s; using the CPU\n", reason.c_str());
}

/// Starts CUDA beside other work, such as reading the graph, if the GPU was asked for. A failure
/// shows again when the GPU is first used. A card that --gpu names has been started already.
inline std::future<void> start_gpu_early(Device device, const GpuOptions& gpu) {
  if (device != Device::gpu || gpu.index != kCurrentGpu) return {};
  return std::async(std::launch::async | std::launch::deferred,
                    [] { const cuda::Context context; });
}

/// Starts CUDA. Nothing if there is no usable GPU; of an unusable one it says why.
inline std::optional<cuda::Context> find_gpu() {
  try {
    return cuda::Context();
  } catch (const cuda::GpuAbsent&) {
    return std::nullopt;
  } catch (const GpuUnavailable& error) {
    note_fallback(error.what());
    return std::nullopt;
  }
}

/// For a benchmark, whose figures leave the GPU's start out: turns `auto` into the GPU if there is
/// one.
inline std::optional<cuda::Context> resident_device(Device& device) {
  std::optional<cuda::Context> gpu = find_gpu();
  if (device == Device::automatic) device = gpu ? Device::gpu : Device::cpu;
  return gpu;
}

}  // namespace bfs::app
