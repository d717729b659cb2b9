#include "batch/resident.hpp"

#include <utility>

#include "base/threads.hpp"
#include "batch/cpu/cpu_batch.hpp"
#include "batch/gpu/gpu_batch.hpp"
#include "gpu/device_choice.hpp"

namespace bfs {

Resident::Resident(const Graph& graph, BatchOptions options)
    : graph_(std::make_unique<Graph>(graph)),
      size_{graph.node_count(), graph.arc_count(), graph.directed()},
      options_(std::move(options)) {
  note(options_.device == Device::gpu ? Device::gpu : Device::cpu, BatchMethod::automatic);
}

Resident::Resident(const DeviceCsr& graph, BatchOptions options)
    : csr_(std::make_unique<DeviceCsr>(graph)),
      size_{graph.node_count(), graph.arc_count(), graph.directed()},
      options_(std::move(options)) {
  options_.device = Device::gpu;
  note(Device::gpu, BatchMethod::automatic);
}

const Graph& Resident::on_host() {
  if (graph_) return *graph_;
  return downloaded_ ? *downloaded_ : downloaded_.emplace(cuda::download_csr(*csr_));
}

Components Resident::find_components() {
  const auto find_on = [&](Device device, const std::string& fallback_reason) {
    Components found = engine(device).components();
    note(device, BatchMethod::automatic, fallback_reason);
    return found;
  };
  return on_device(
      options_.device, warm_device() == Device::gpu, [&] { return find_on(Device::gpu, {}); },
      [&](const std::string& why) { return find_on(Device::cpu, why); });
}

const Components& Resident::components() {
  return components_ ? *components_ : components_.emplace(nearest().components());
}

const DeviceCsr& Resident::device_graph() {
  if (!csr_)
    csr_ = std::make_unique<DeviceCsr>(
        cuda::upload_csr(cuda::Context(options_.gpu), *graph_, cuda::room_for_any_use(*graph_)));
  return *csr_;
}

BatchEngine& Resident::engine(Device device) {
  if (device == Device::gpu && !gpu_) gpu_ = cuda::make_batch_engine(device_graph());
  if (device == Device::cpu && !cpu_) cpu_ = cpu::make_batch_engine(*graph_);
  return device == Device::gpu ? *gpu_ : *cpu_;
}

double Resident::start_ns(Device device) const {
  return device == Device::cpu || csr_ ? 0 : gpu_start_ns(size_, thread_count());
}

void Resident::note(Device device, BatchMethod method, const std::string& fallback_reason) {
  info_ = {.device = device, .method = method, .fallback_reason = fallback_reason};
  if (device == Device::cpu) {
    info_.threads = thread_count();
  } else {
    info_.gpu_name = device_graph().context.card().name;
    info_.host_row_bytes = device_graph().host_row_bytes;
  }
}

}  // namespace bfs
