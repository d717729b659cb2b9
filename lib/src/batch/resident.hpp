#pragma once

#include <deque>
#include <memory>
#include <optional>

#include "batch/survey.hpp"
#include "bfs/components.hpp"
#include "gpu/device_csr.hpp"

namespace bfs {

/// One graph, on the host and on at most one card, with all that its queries share: the upload, an
/// engine for each device, and what has been measured. Each is made when it is first needed.
class Resident {
 public:
  Resident(const Graph& graph, BatchOptions options);
  Resident(const DeviceCsr& graph, BatchOptions options);

  [[nodiscard]] const GraphSize& size() const { return size_; }
  [[nodiscard]] const BatchOptions& options() const { return options_; }
  [[nodiscard]] const BatchInfo& info() const { return info_; }

  /// Null if the graph is only on the card.
  [[nodiscard]] const Graph* host_graph() const { return graph_.get(); }

  /// For work that only the CPU does. It downloads a graph that is only on the card, once.
  const Graph& on_host();

  /// The weak ones, found anew. They never repay an upload. It sets info().
  Components find_components();

  /// The same, but kept.
  const Components& components();
  [[nodiscard]] bool knows_components() const { return components_.has_value(); }

  /// Uploads it the first time. Throws GpuError, as all do that take a device.
  const DeviceCsr& device_graph();

  BatchEngine& engine(Device device);

  /// For a few small questions: the CPU's, unless only the card has the graph.
  BatchEngine& nearest() { return engine(graph_ ? Device::cpu : Device::gpu); }

  /// For a few whole searches, which never repay an upload: the card if it has the graph, or else
  /// the CPU.
  [[nodiscard]] Device warm_device() const { return csr_ ? Device::gpu : Device::cpu; }

  /// Where each node's out-neighbors start, on the host.
  std::span<const EdgeCount> out_offsets() { return nearest().out_offsets(); }

  /// What is still to be paid before a device can work.
  [[nodiscard]] double start_ns(Device device) const;

  /// Of the rows, once the card has the graph.
  [[nodiscard]] double host_share() const { return csr_ ? csr_->host_share() : 0; }

  /// Sets info().
  void note(Device device, BatchMethod method, const std::string& fallback_reason = {});

  std::deque<Survey> surveys;  ///< of its large components
  unsigned fruitless_surveys = 0;
  double pathless_ns = 0;  ///< spent on pairs with no path, which the components might have spared

 private:
  std::unique_ptr<const Graph> graph_;
  std::unique_ptr<const DeviceCsr> csr_;
  std::optional<Graph> downloaded_;
  std::optional<Components> components_;
  GraphSize size_;
  BatchOptions options_;
  BatchInfo info_;
  std::unique_ptr<BatchEngine> cpu_;
  std::unique_ptr<BatchEngine> gpu_;
};

}  // namespace bfs
