// A survey: a few trial searches of a component, which predict how much its other searches overlap.
//
// A shared pass works on a node once for each level at which some search arrives there. A backward
// search from a sampled node gives all those arrivals at once.
//
// Where most paths run through hubs, searches differ mainly in how long they take to get to one.
// If each starts ahead by its distance to the largest hub, all arrive there together, and stay
// together from then on.

#pragma once

#include <array>
#include <optional>
#include <span>
#include <vector>

#include "base/buffer.hpp"
#include "batch/batch_engine.hpp"
#include "batch/costs.hpp"

namespace bfs {

/// For each device and method.
using Paces = std::array<Pace, 6>;

class Survey {
 public:
  /// Of what `hub` reaches. Nothing if that is a small part of the graph.
  static std::optional<Survey> around(NodeId hub, Resident& resident);

  [[nodiscard]] bool covers(NodeId v) const {
    return to_hub_[v] != kUnreached || (!from_hub_.empty() && from_hub_[v] != kUnreached);
  }

  [[nodiscard]] double arcs() const { return reach_.arcs; }

  /// Of a usual search from these sources.
  [[nodiscard]] Reach reach(std::span<const NodeId> sources, Depth max_depth = kUnreached) const;

  /// For passes of `width` consecutive sources.
  [[nodiscard]] Overlap overlap(std::span<const NodeId> sources, std::size_t width,
                                Depth max_depth = kUnreached) const;

  [[nodiscard]] Depth lead(NodeId source) const {
    return to_hub_[source] == kUnreached ? 0 : to_hub_[source];
  }

  /// Least for the slowest starter. A row can be left early only if no search of the pass lags
  /// behind, so the laggards should share one.
  [[nodiscard]] std::uint64_t start_key(NodeId source, EdgeCount degree) const {
    return std::uint64_t{~to_hub_[source]} << 32 | degree;
  }

  Paces paces;  ///< of whole searches that leave only totals
  Paces betweenness_paces;

 private:
  using Depths = Buffer<Depth>;

  Depths to_hub_;
  Depths from_hub_;  // empty if it is the same
  std::vector<Depths> to_samples_;
  Reach reach_{};
};

/// Sources that lie in one large component, or in none.
struct SourceGroup {
  Survey* survey;                      ///< null for those in none
  std::vector<std::size_t> positions;  ///< among the sources
  bool is_small =
      false;  ///< with no survey: they lie in small components, or else nothing is known
};

/// What a search of a group with no survey is taken to cover.
inline Reach unsurveyed_reach(const GraphSize& graph, const SourceGroup& group) {
  constexpr Reach kSmall{64, 256, 8};
  return group.is_small
             ? kSmall
             : Reach{static_cast<double>(graph.nodes), static_cast<double>(graph.arcs), 1};
}

template <class T>
std::vector<T> pick(std::span<const T> all, std::span<const std::size_t> positions) {
  std::vector<T> picked(positions.size());
  std::ranges::transform(positions, picked.begin(), [&](std::size_t i) { return all[i]; });
  return picked;
}

/// Sorts a surveyed group by Survey::start_key().
void put_slow_starters_first(Resident& resident, std::span<const NodeId> sources,
                             SourceGroup& group);

/// The largest group comes first. It surveys the components that are new.
std::vector<SourceGroup> group_by_component(Resident& resident, std::span<const NodeId> sources);

}  // namespace bfs
