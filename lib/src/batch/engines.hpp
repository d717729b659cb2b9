#pragma once

#include <memory>
#include <optional>

#include "batch/survey.hpp"
#include "gpu/device_csr.hpp"

namespace bfs {

/// A BatchSearcher's graph, with its engines and its survey. Each is made when it is first needed.
class Engines {
 public:
  Engines(const Graph& graph, BatchOptions options);
  Engines(const DeviceCsr& graph, BatchOptions options);

  [[nodiscard]] const GraphSize& size() const { return size_; }
  [[nodiscard]] const BatchOptions& options() const { return options_; }
  [[nodiscard]] const BatchInfo& info() const { return info_; }

  /// Null if the graph is only on the GPU.
  [[nodiscard]] const Graph* host_graph() const { return graph_.get(); }

  /// The engine of a device, which is noted as the one in use. Throws GpuError.
  BatchEngine& use(Device device, const std::string& fallback_reason = {});
  void note_method(BatchMethod method) { info_.method = method; }

  /// The engine that is cheapest to ask about the graph.
  BatchEngine& nearest();

  const Survey& survey();

  /// What is still to be paid before the GPU can work.
  [[nodiscard]] double gpu_start_ns() const;

  /// Of the rows, once the GPU has the graph.
  [[nodiscard]] double host_share() const { return csr_ ? csr_->host_share() : 0; }

  /// Starts the GPU, and waits for a stream of the caller's.
  void wait_for(gpu::Stream stream);

  /// Throws Cancelled if the caller says so.
  void report(std::uint64_t done, std::uint64_t total) const;

 private:
  const DeviceCsr& device_graph();
  BatchEngine& engine_of(Device device);

  std::unique_ptr<const Graph> graph_;
  std::unique_ptr<const DeviceCsr> csr_;
  GraphSize size_;
  BatchOptions options_;
  BatchInfo info_;
  std::unique_ptr<BatchEngine> cpu_;
  std::unique_ptr<BatchEngine> gpu_;
  std::optional<Survey> survey_;
};

}  // namespace bfs
