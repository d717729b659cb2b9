// The choice between the CPU and the GPU, for every kind of job.

#pragma once

#include <algorithm>
#include <string>

#include "bfs/types.hpp"
#include "gpu/context.hpp"
#include "graph/graph_facts.hpp"

namespace bfs {

/// Nanoseconds to copy so much between the host and the card.
inline double transfer_ns(double bytes, unsigned threads) {
  constexpr double kThreadBytesPerNs = 6;
  constexpr double kLinkBytesPerNs = 25;
  return bytes / std::min(kLinkBytesPerNs, kThreadBytesPerNs * threads);
}

/// What a job pays for using the GPU at all: it starts CUDA, and copies the graph and `more_bytes`.
inline double gpu_start_ns(const GraphSize& graph, unsigned threads, std::size_t more_bytes = 0) {
  constexpr double kStartAndStop = 400e6;
  const std::size_t row_bytes = sizeof(EdgeCount) * graph.nodes + sizeof(NodeId) * graph.arcs;
  const std::size_t bytes = row_bytes * (graph.directed ? 2 : 1) + more_bytes;
  return kStartAndStop + transfer_ns(static_cast<double>(bytes), threads);
}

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
