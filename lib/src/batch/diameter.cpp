// The exact diameter, from bounds on eccentricities (Takes and Kosters, CIKM 2011).
//
// A candidate is a node from which a longer path than the longest known might still start. A search
// from w bounds every v that w reaches and that reaches w: no path from v is longer than
// d(v, w) + ecc(w). Searches from the rim raise the longest path, and searches from the center
// lower the bounds. Candidates that this cannot remove at a good rate are searched in batches.

#include <algorithm>
#include <tuple>

#include "batch/queries.hpp"
#include "batch/whole_searches.hpp"

namespace bfs {
namespace {

class DiameterFinder {
 public:
  explicit DiameterFinder(Engines& engines)
      : engines_(engines),
        // A few searches never repay starting a GPU.
        engine_(engines.use(engines.options().device == Device::gpu ? Device::gpu : Device::cpu)),
        degrees_(engine_.out_degrees()),
        lower_(degrees_.size(), 0),
        upper_(degrees_.size(), kUnreached) {
    for (NodeId v = 0; v < degrees_.size(); ++v) {
      if (degrees_[v] > 0) candidates_.push_back(v);
    }
    first_candidates_ = candidates_.size();
    engines.note_method(BatchMethod::one_by_one);
  }

  Diameter find() {
    narrow_by_bounds();
    search_the_rest();
    engines_.report(first_candidates_, first_candidates_);
    return best_;
  }

 private:
  void narrow_by_bounds() {
    constexpr unsigned kPoorRounds = 6;
    if (candidates_.empty()) return;
    forward_ = engine_.make_searcher(false);
    if (engines_.size().directed) backward_ = engine_.make_searcher(true);
    for (unsigned poor = 0; poor < kPoorRounds && !candidates_.empty();) {
      const std::size_t before = candidates_.size();
      engines_.report(first_candidates_ - before, first_candidates_);
      const NodeId center = bound_from(std::ranges::max(
          candidates_, {}, [&](NodeId v) { return std::tuple(upper_[v], degrees_[v]); }));
      if (center != kNoNode && !candidates_.empty()) {
        bound_from(center);
        if (!backward_) keep_center();
      }
      if (before == first_candidates_ && !backward_) drop_small_components();
      poor = before - candidates_.size() < searches_for_a_round() ? poor + 1 : 0;
    }
    forward_.reset();
    backward_.reset();
  }

  /// Real graphs have thousands, and each would take a round. One that lies within half the longest
  /// path of some node holds no longer one.
  void drop_small_components() {
    const Depth radius = best_.length / 2;
    std::vector<bool> is_seen(degrees_.size());
    std::size_t touched = 0;
    const auto bound = [&](std::size_t /*position*/, std::span<const Distance> found) {
      const bool is_small = std::ranges::max(found, {}, &Distance::depth).depth <= radius;
      for (const Distance one : found) {
        is_seen[one.node] = true;
        if (is_small) upper_[one.node] = 2 * radius;
      }
      touched += found.size();
    };
    for (const NodeId& v : candidates_) {
      if (upper_[v] != kUnreached || is_seen[v] || touched > degrees_.size()) continue;
      engines_.nearest().neighborhoods({&v, 1}, radius + 1, bound);
    }
    drop_candidates();
  }

  /// About how many searches a batch does in the time of a round. Shallow ones share their passes.
  [[nodiscard]] std::size_t searches_for_a_round() const {
    constexpr Depth kDeep = 100;
    return best_.length < kDeep ? 64 : 8;
  }

  /// Returns the most central node that it bounded and that has not been a source, or kNoNode.
  NodeId bound_from(NodeId w) {
    const Depth eccentricity = search_from(w);
    if (backward_) {
      backward_->search({.sources = {w}});
      ++best_.searches;
    }
    const std::span<const Visit> from_w = forward_->visits();
    const std::span<const Visit> to_w = backward_ ? backward_->visits() : from_w;
    NodeId center = kNoNode;
    for (NodeId v = 0; v < from_w.size(); ++v) {
      if (!from_w[v].reached() || !to_w[v].reached()) continue;
      lower_[v] = std::max({lower_[v], to_w[v].depth, eccentricity - from_w[v].depth});
      upper_[v] = std::min(upper_[v], to_w[v].depth + eccentricity);
      if (lower_[v] == upper_[v]) continue;
      if (center == kNoNode ||
          std::tuple(lower_[v], degrees_[center]) < std::tuple(lower_[center], degrees_[v])) {
        center = v;
      }
    }
    drop_candidates();
    return center;
  }

  /// Returns the source's eccentricity.
  Depth search_from(NodeId source) {
    forward_->search({.sources = {source}});
    ++best_.searches;
    const std::span<const Visit> visits = forward_->visits();
    // One more turns kUnreached into 0.
    const auto farthest = std::ranges::max_element(visits, {}, [](Visit v) { return v.depth + 1; });
    if (farthest->depth > best_.length) {
      best_.length = farthest->depth;
      best_.ends = {source, static_cast<NodeId>(farthest - visits.begin())};
    }
    return farthest->depth;
  }

  /// The last source becomes the center, if it leaves more to drop_candidates() than the old one.
  void keep_center() {
    const std::span<const Visit> visits = forward_->visits();
    Depth depth = 0;
    std::size_t covered = 0;
    for (const NodeId v : candidates_) {
      if (!visits[v].reached()) continue;
      depth = std::max(depth, visits[v].depth);
      ++covered;
    }
    if (covered == 0 || (!from_center_.empty() && rim_depth() != 0 && depth >= rim_depth())) return;
    from_center_.resize(visits.size());
    std::ranges::transform(visits, from_center_.begin(), &Visit::depth);
    drop_candidates();
  }

  /// Of the candidate that is farthest from the center.
  [[nodiscard]] Depth rim_depth() const {
    Depth depth = 0;
    for (const NodeId v : candidates_) {
      if (from_center_[v] != kUnreached) depth = std::max(depth, from_center_[v]);
    }
    return depth;
  }

  void drop_candidates() {
    std::erase_if(candidates_, [&](NodeId v) { return upper_[v] <= best_.length; });
    if (from_center_.empty()) return;
    // In an undirected graph a longer path also ends at a candidate (Crescenzi et al., TCS 2013).
    const Depth rim = rim_depth();
    std::erase_if(candidates_, [&](NodeId v) {
      return from_center_[v] != kUnreached && from_center_[v] + rim <= best_.length;
    });
  }

  /// The farthest first, in batches that grow, since each can rule out many of the others.
  void search_the_rest() {
    constexpr std::size_t kGrowth = 8;
    const auto promise = [&](NodeId v) {
      return std::tuple(from_center_.empty() ? 0 : from_center_[v], upper_[v], v);
    };
    std::ranges::sort(candidates_, std::greater(), promise);
    NodeId best_source = kNoNode;
    for (std::size_t size = kGpuPassWidth; !candidates_.empty(); size *= kGrowth) {
      const auto sources = std::span(candidates_).first(std::min(size, candidates_.size()));
      std::vector<Centrality> totals(sources.size());
      WholeSearches(engines_, sources, {.device = engines_.options().device})
          .run_all({.sources = sources, .totals = totals.data()},
                   first_candidates_ - candidates_.size(), first_candidates_);
      best_.searches += sources.size();
      for (std::size_t i = 0; i < sources.size(); ++i) {
        upper_[sources[i]] = totals[i].eccentricity;
        if (totals[i].eccentricity <= best_.length) continue;
        best_.length = totals[i].eccentricity;
        best_source = sources[i];
      }
      drop_candidates();
    }
    if (best_source == kNoNode) return;
    forward_ = engine_.make_searcher(false);
    best_.length = 0;
    search_from(best_source);  // for the other end
  }

  Engines& engines_;
  BatchEngine& engine_;
  std::unique_ptr<SearchEngine> forward_;
  std::unique_ptr<SearchEngine> backward_;  // null if the graph is undirected
  std::vector<NodeId> degrees_;
  std::vector<Depth> lower_;  // bounds on each node's eccentricity
  std::vector<Depth> upper_;
  std::vector<Depth> from_center_;
  std::vector<NodeId> candidates_;
  std::size_t first_candidates_ = 0;
  Diameter best_{.ends = {0, 0}};
};

}  // namespace

Diameter find_diameter(Engines& engines) {
  return engines.size().nodes == 0 ? Diameter{} : DiameterFinder(engines).find();
}

}  // namespace bfs
