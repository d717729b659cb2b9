// Searches that each cover much of the graph.

#pragma once

#include <span>
#include <vector>

#include "batch/costs.hpp"
#include "batch/engines.hpp"

namespace bfs {

/// Chooses a device and a method for some sources, and runs them a chunk at a time.
class WholeSearches {
 public:
  struct Wishes {
    Device device;
    bool fills_matrix = false;
    bool results_on_device = false;
    std::size_t most_at_once = BatchEngine::kMostSearches;
  };

  /// There must be a source.
  WholeSearches(Engines& engines, std::span<const NodeId> sources, const Wishes& wishes);

  /// How many to run between two reports of progress.
  [[nodiscard]] std::size_t chunk() const { return chunk_; }

  /// A chunk of the sources, in their own order.
  void run(Searches searches);

  /// All of them, in the order that is fastest, with reports that start from `done` of `total`.
  void run_all(const Searches& searches, std::size_t done, std::size_t total);

 private:
  struct Choice {
    BatchMethod method;
    std::size_t at_once;
    double ns;
  };

  /// The sources in the order that a device's shared passes would take them, and their work.
  struct Plan {
    Device device;
    std::vector<std::size_t> order;  // positions in the caller's; empty if it is the same
    std::vector<NodeId> sources;
    Workload work;
    std::vector<Choice> choices;

    [[nodiscard]] double least_ns() const { return std::ranges::min(choices, {}, &Choice::ns).ns; }
  };

  [[nodiscard]] bool has_host_matrix() const {
    return wishes_.fills_matrix && !wishes_.results_on_device;
  }
  [[nodiscard]] Plan plan_for(Device device, std::vector<std::size_t> order) const;
  [[nodiscard]] Plan with_nearby_groups(Plan plan) const;
  [[nodiscard]] double cost(const Plan& plan, const Choice& choice) const;
  void settle_on(Plan plan, const std::string& fallback_reason);

  Engines& engines_;
  std::span<const NodeId> sources_;
  Wishes wishes_;
  const Survey* survey_ = nullptr;  // null for a few sources
  std::vector<std::size_t> order_;  // of the plan that was taken
  std::vector<NodeId> ordered_sources_;
  BatchEngine* engine_ = nullptr;
  bool uses_leads_ = false;
  std::size_t chunk_ = 1;
};

/// How many searches of `ns_each` make a chunk: a multiple of `at_once`, for some 0.2 s of work.
std::size_t chunk_size(double ns_each, std::size_t at_once);

}  // namespace bfs
