#pragma once

#include <algorithm>
#include <memory>
#include <span>
#include <vector>

#include "batch/bounds.hpp"
#include "batch/runner.hpp"
#include "batch/totals.hpp"
#include "search/search_engine.hpp"

namespace bfs {

class Scorer;

/// Some searches, and where their results go. Each result may be null.
struct Searches {
  std::span<const NodeId> sources;

  /// In a shared pass, how many levels ahead of the others a search starts. See survey.hpp.
  std::span<const Depth> leads{};

  Depth max_depth = kUnreached;
  Centrality* totals = nullptr;
  Depth* matrix = nullptr;
  Histogram* histogram = nullptr;
  Pulse* pulse = nullptr;

  /// Throws Pulse::Interrupted.
  void check_pulse() const {
    if (pulse != nullptr) pulse->check();
  }

  /// From `first` on, at most `count` of them.
  [[nodiscard]] Searches part(std::size_t first, std::size_t count, NodeId nodes) const {
    count = std::min(count, sources.size() - first);
    return {sources.subspan(first, count),
            leads.empty() ? leads : leads.subspan(first, count),
            max_depth,
            totals == nullptr ? nullptr : totals + first,
            matrix == nullptr ? nullptr : matrix + first * nodes,
            histogram,
            pulse};
  }

  /// The level of a shared pass at which each search starts.
  [[nodiscard]] std::vector<Depth> starts() const {
    std::vector<Depth> levels(sources.size());
    const Depth longest = leads.empty() ? 0 : std::ranges::max(leads);
    for (std::size_t i = 0; i < leads.size(); ++i) levels[i] = longest - leads[i];
    return levels;
  }
};

/// What an engine is asked to make ready.
struct Setup {
  BatchMethod method;
  std::size_t at_once;    ///< the most searches that it needs memory for
  NodeId level_size = 0;  ///< a usual one, if known
  bool has_host_matrix = false;
};

/// The methods of one device. It gives up the memory of one where another needs it. All input is
/// valid.
class BatchEngine {
 public:
  /// In one call.
  static constexpr std::size_t kMostSearches = 1 << 16;

  static constexpr EdgeCount kAnyArcs = ~EdgeCount{0};

  BatchEngine() = default;
  BatchEngine(const BatchEngine&) = delete;
  BatchEngine& operator=(const BatchEngine&) = delete;
  virtual ~BatchEngine() = default;

  virtual Fit prepare(const Setup& setup) = 0;

  /// By the prepared method. On a GPU the results may be in either memory.
  virtual void search(const Searches& searches) = 0;

  /// Side by side, at the cost of what each search touches.
  virtual void neighborhoods(std::span<const NodeId> sources, Depth max_depth,
                             const BatchSearcher::Receiver<Distance>& receive) = 0;

  /// About how many nodes and arcs a search reads. It may stop counting once they are `enough`.
  virtual EdgeCount work(NodeId source, Depth max_depth, EdgeCount enough) = 0;

  /// Side by side, from both ends. `receive` may be empty. Returns the arcs that were read. A pair
  /// that needs more than `most_arcs` is given up, and is then unreached.
  virtual EdgeCount meet(std::span<const Pair> pairs, Depth* distances,
                         const BatchSearcher::Receiver<NodeId>& receive, EdgeCount most_arcs) = 0;

  /// The one search that the one-by-one method uses too. Its memory stays while it is held.
  virtual std::shared_ptr<SearchEngine> single(bool reversed) = 0;

  /// On the host.
  virtual std::span<const EdgeCount> out_offsets() = 0;

  /// For the results of single(). They lie with those if there is room.
  virtual std::unique_ptr<Bounds> make_bounds() = 0;

  /// It must not outlive this engine.
  virtual std::unique_ptr<Scorer> make_scorer(const BetweennessOptions& options) = 0;

  /// The weak ones.
  virtual Components components() = 0;
};

}  // namespace bfs
