// The exact diameter, from bounds on eccentricities (Takes and Kosters, CIKM 2011).
//
// A search bounds the eccentricity of every node in its component, as bounds.hpp says. Searches
// from the rim raise the longest path, and searches from the center lower the bounds. Candidates
// that this cannot remove at a good rate are searched in batches. A round passes over all nodes,
// so only large components get rounds here. Each small one is cut out as a graph of its own.
//
// No choice depends on the clock, so every device and method names the same pair.

#include <algorithm>
#include <tuple>

#include "batch/cpu/queue_search.hpp"
#include "batch/queries.hpp"
#include "batch/whole_searches.hpp"
#include "graph/csr.hpp"

namespace bfs {
namespace {

/// The component of an undirected graph that has these ascending nodes, numbered from 0.
Graph cut_out(const Graph& graph, std::span<const Distance> nodes) {
  Csr rows{Buffer<EdgeCount>(nodes.size() + 1), {}};
  rows.offsets[0] = 0;
  for (std::size_t i = 0; i < nodes.size(); ++i) {
    for (const NodeId v : graph.out()[nodes[i].node]) {
      rows.neighbors.push_back(static_cast<NodeId>(
          std::ranges::lower_bound(nodes, v, {}, &Distance::node) - nodes.begin()));
    }
    rows.offsets[i + 1] = rows.neighbors.size();
  }
  return GraphFactory::undirected(std::move(rows));
}

// NOLINTBEGIN(misc-no-recursion): a component has no others, so it is one level deep
class DiameterFinder {
 public:
  /// It names ends only for a path that is longer than `longest`.
  DiameterFinder(Resident& resident, Depth longest)
      : resident_(resident),
        runner_(resident, resident.options().device, resident.size().nodes),
        // A few searches never repay starting a GPU.
        device_(runner_.allows(Device::cpu) ? Device::cpu : Device::gpu),
        best_{.length = longest, .ends = {0, 0}} {}

  Diameter find() {
    resident_.note(device_, BatchMethod::one_by_one);
    if (resident_.size().arcs > 0) {
      std::vector<Candidate> candidates = narrow_large_components();
      std::ranges::sort(candidates, {}, &Candidate::node);
      if (!resident_.size().directed) settle_small_components(candidates);
      search_in_batches(std::move(candidates));
    }
    runner_.report(resident_.size().nodes);
    return best_;
  }

 private:
  std::vector<Candidate> narrow_large_components() {
    constexpr unsigned kMostComponents = 4;
    constexpr NodeId kFewNodes = 16;  // one in so many
    BatchEngine& engine = resident_.engine(device_);
    forward_ = engine.single(false);
    backward_ = engine.single(resident_.size().directed);
    bounds_ = engine.make_bounds();
    NodeId left_over = 0;
    for (unsigned i = 0; i < kMostComponents; ++i) {
      narrow_component(i == 0 ? widest_node(resident_.out_offsets()) : found_.elsewhere.node);
      left_over += found_.candidates;
      if (found_.unentered <= resident_.size().nodes / kFewNodes) break;
    }
    forward_ = backward_ = nullptr;
    return std::exchange(bounds_, nullptr)->candidates(best_.length, left_over + found_.unentered);
  }

  void narrow_component(NodeId source) {
    constexpr unsigned kPoorRounds = 6;
    known_ = {};
    NodeId before = resident_.size().nodes;
    for (unsigned poor = 0; poor < kPoorRounds && before > 0; source = found_.outer.node) {
      bound_from(source, false);
      if (found_.candidates > 0 && found_.central.node != kNoNode)
        bound_from(found_.central.node, !resident_.size().directed);
      poor = before - found_.candidates < searches_for_a_round() ? poor + 1 : 0;
      before = found_.candidates;
    }
  }

  /// About how many searches a batch does in the time of a round. Shallow ones share their passes.
  [[nodiscard]] NodeId searches_for_a_round() const {
    constexpr Depth kDeep = 100;
    return best_.length < kDeep ? 64 : 8;
  }

  /// The source becomes the center if it may, and if the candidates lie closer to it than to the
  /// old.
  void bound_from(NodeId source, bool may_be_center) {
    runner_.report();
    forward_->search({.sources = {source}});
    if (backward_ != forward_) backward_->search({.sources = {source}});
    best_.searches += backward_ != forward_ ? 2 : 1;
    const Pick farthest = bounds_->farthest(*forward_);
    known_.eccentricity = static_cast<Depth>(farthest.key);
    take_path(known_.eccentricity, {source, farthest.node});
    known_.longest = best_.length;
    known_.is_center = false;
    found_ = bounds_->narrow(*forward_, *backward_, known_);

    const Depth rim = known_.rim == kUnreached ? kUnreached : found_.rim;
    known_.is_center = may_be_center && found_.rim_from_w < rim;
    const Depth closer_rim = known_.is_center ? found_.rim_from_w : rim;
    if (found_.candidates > 0 && closer_rim < known_.rim) {
      known_.rim = closer_rim;
      found_ = bounds_->narrow(*forward_, *backward_, known_);
    }
    runner_.report(resident_.size().nodes - found_.candidates - found_.unentered);
  }

  void take_path(Depth length, Pair ends) {
    if (length <= best_.length) return;
    best_.length = length;
    best_.ends = ends;
  }

  /// Removes the candidates that no search has bounded. Each component costs only its own size.
  void settle_small_components(std::vector<Candidate>& candidates) {
    constexpr std::size_t kNodesBetweenReports = 1 << 16;
    const auto is_unbounded = [](const Candidate& one) { return one.upper == kUnreached; };
    if (std::ranges::none_of(candidates, is_unbounded)) return;
    const Graph& graph = resident_.on_host();
    cpu::QueueSearch search(graph.out());
    const ZeroedArray<bool> is_settled(graph.node_count());
    std::size_t unreported = 0;
    for (const Candidate& candidate : candidates) {
      if (!is_unbounded(candidate) || is_settled[candidate.node]) continue;
      const std::vector<Distance> nodes = search.neighborhood(candidate.node, kUnreached);
      for (const Distance one : nodes) is_settled[one.node] = true;
      const Depth eccentricity = std::ranges::max(nodes, {}, &Distance::depth).depth;
      if (std::min<std::size_t>(nodes.size() - 1, 2 * std::size_t{eccentricity}) > best_.length)
        settle(graph, nodes);
      unreported += nodes.size();
      if (unreported > kNodesBetweenReports) {
        unreported = 0;
        runner_.report();
      }
    }
    std::erase_if(candidates, is_unbounded);
  }

  void settle(const Graph& graph, std::span<const Distance> nodes) {
    constexpr std::size_t kNodesOfLongWork = 1 << 12;
    BatchOptions options{.device = Device::cpu};
    if (nodes.size() > kNodesOfLongWork) {
      options.progress = [this](std::uint64_t /*done*/, std::uint64_t /*total*/) {
        runner_.report();
        return true;
      };
    }
    Resident component(cut_out(graph, nodes), options);
    const auto scope = threads_for_graph(component.size());
    const Diameter own = DiameterFinder(component, best_.length).find();
    best_.searches += own.searches;
    take_path(own.length, {nodes[own.ends.source].node, nodes[own.ends.target].node});
  }

  /// The farthest first, in batches that grow, since each can rule out many of the others.
  void search_in_batches(std::vector<Candidate> candidates) {
    constexpr std::size_t kGrowth = 8;
    std::ranges::sort(candidates, std::greater(), [](const Candidate& one) {
      return std::tuple(one.from_center, one.upper, one.node);
    });
    NodeId best_source = kNoNode;
    for (std::size_t size = kGpuPassWidth; drop_settled(candidates); size *= kGrowth) {
      std::vector<NodeId> sources(std::min(size, candidates.size()));
      for (std::size_t i = 0; i < sources.size(); ++i) sources[i] = candidates[i].node;
      std::vector<Centrality> totals(sources.size());
      search_whole(runner_, {.sources = sources, .totals = totals.data()});
      best_.searches += sources.size();
      for (std::size_t i = 0; i < sources.size(); ++i) {
        candidates[i].upper = totals[i].eccentricity;
        if (totals[i].eccentricity > best_.length) best_source = sources[i];
        best_.length = std::max(best_.length, totals[i].eccentricity);
      }
    }
    if (best_source == kNoNode) return;
    SearchEngine& searcher = *resident_.engine(device_).single(false);  // for the other end
    searcher.search({.sources = {best_source}});
    ++best_.searches;
    const std::span<const Visit> visits = searcher.visits();
    best_.ends = {best_source,
                  static_cast<NodeId>(std::ranges::find(visits, best_.length, &Visit::depth) -
                                      visits.begin())};
  }

  /// By the two rules of bounds.hpp. Says whether any candidate is left.
  bool drop_settled(std::vector<Candidate>& candidates) const {
    std::erase_if(candidates, [&](const Candidate& one) { return one.upper <= best_.length; });
    if (resident_.size().directed || candidates.empty()) return !candidates.empty();
    const Depth rim = candidates.front().from_center;
    std::erase_if(candidates,
                  [&](const Candidate& one) { return one.from_center + rim <= best_.length; });
    return !candidates.empty();
  }

  Resident& resident_;
  Runner runner_;
  Device device_;
  Diameter best_;
  std::shared_ptr<SearchEngine> forward_;
  std::shared_ptr<SearchEngine> backward_;  // the same if the graph is undirected
  std::unique_ptr<Bounds> bounds_;
  Narrowing known_;
  Findings found_;
};
// NOLINTEND(misc-no-recursion)

}  // namespace

Diameter find_diameter(Resident& resident) {
  return resident.size().nodes == 0 ? Diameter{} : DiameterFinder(resident, 0).find();
}

}  // namespace bfs
