#include "batch/engines.hpp"

#include <utility>

#include "base/threads.hpp"
#include "batch/costs.hpp"
#include "batch/cpu/cpu_batch.hpp"
#include "batch/gpu/gpu_batch.hpp"

namespace bfs {

Engines::Engines(const Graph& graph, BatchOptions options)
    : graph_(std::make_unique<Graph>(graph)),
      size_{graph.node_count(), graph.arc_count(), graph.directed()},
      options_(std::move(options)) {
  use(options_.device == Device::gpu ? Device::gpu : Device::cpu);
}

Engines::Engines(const DeviceCsr& graph, BatchOptions options)
    : csr_(std::make_unique<DeviceCsr>(graph)),
      size_{graph.node_count(), graph.arc_count(), graph.directed()},
      options_(std::move(options)) {
  options_.device = Device::gpu;
  use(Device::gpu);
}

const DeviceCsr& Engines::device_graph() {
  if (!csr_)
    csr_ = std::make_unique<DeviceCsr>(
        cuda::upload_csr(cuda::Context(options_.gpu), *graph_, cuda::room_for_any_use(*graph_)));
  return *csr_;
}

BatchEngine& Engines::engine_of(Device device) {
  if (device == Device::gpu && !gpu_) gpu_ = cuda::make_batch_engine(device_graph());
  if (device == Device::cpu && !cpu_) cpu_ = cpu::make_batch_engine(*graph_);
  return device == Device::gpu ? *gpu_ : *cpu_;
}

BatchEngine& Engines::use(Device device, const std::string& fallback_reason) {
  BatchEngine& engine = engine_of(device);
  info_.device = device;
  info_.threads = device == Device::cpu ? thread_count() : 0;
  info_.gpu_name = device == Device::gpu ? device_graph().context.card().name : "";
  info_.host_row_bytes = device == Device::gpu ? device_graph().host_row_bytes : 0;
  info_.fallback_reason = fallback_reason;
  return engine;
}

BatchEngine& Engines::nearest() { return engine_of(graph_ ? Device::cpu : Device::gpu); }

const Survey& Engines::survey() { return survey_ ? *survey_ : survey_.emplace(nearest(), size_); }

double Engines::gpu_start_ns() const { return csr_ ? 0 : bfs::gpu_start_ns(size_, thread_count()); }

void Engines::wait_for(gpu::Stream stream) { device_graph().context.on(stream).wait(); }

void Engines::report(std::uint64_t done, std::uint64_t total) const {
  if (options_.progress && !options_.progress(done, total)) throw Cancelled("cancelled");
}

}  // namespace bfs
