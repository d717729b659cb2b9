// Distances and paths between pairs of nodes.
//
// A pair is usually searched from both of its ends until the two searches meet. But if many pairs
// share a node, one whole search from that node answers them all. And if many pairs have no path,
// it pays to find the components first, since those pairs then need no search.

#include <algorithm>
#include <numeric>
#include <tuple>

#include "base/arithmetic.hpp"
#include "base/stopwatch.hpp"
#include "batch/paths_to_target.hpp"
#include "batch/queries.hpp"

namespace bfs {
namespace {

using PathReceiver = BatchSearcher::Receiver<NodeId>;

constexpr std::size_t kPairsPerSample = 16;
constexpr std::size_t kMostSampled = 8;

/// So few meetings take about as long as a whole search at worst.
constexpr std::size_t kFewSharers = 3;

/// What the meetings of a few pairs showed.
struct PairSample {
  PairSample(Resident& resident, std::span<const Pair> pairs,
             EdgeCount most_arcs = BatchEngine::kAnyArcs)
      : size(pairs.size()) {
    if (pairs.empty()) return;
    std::vector<Depth> distances(pairs.size());
    const auto scope = threads_for_graph(resident.size());
    const EdgeCount arcs = resident.nearest().meet(pairs, distances.data(), {}, most_arcs);
    arcs_each = static_cast<double>(arcs) / static_cast<double>(pairs.size());
    for (std::size_t i = 0; i < pairs.size(); ++i) {
      if (distances[i] == kUnreached) unmet.push_back(pairs[i]);
      levels = std::max(levels, distances[i] == kUnreached ? kLevelsOfTopDown : distances[i]);
    }
    may_be_cut = arcs >= most_arcs && !unmet.empty();
  }

  std::size_t size;
  double arcs_each = 0;
  double levels = 1;
  std::vector<Pair> unmet;
  bool may_be_cut = false;
};

/// A pair that a whole search from one of its ends would answer.
struct SharedEnd {
  std::size_t sharers;
  bool is_target;
  NodeId node;
  std::size_t position;
};

/// The most shared ends come first, and pairs with the same end are equal.
bool goes_before(const SharedEnd& a, const SharedEnd& b) {
  return std::tie(b.sharers, a.is_target, a.node) < std::tie(a.sharers, b.is_target, b.node);
}

/// Each stage answers some of the pairs, and leaves the rest open.
class PairJob {
 public:
  PairJob(Runner& runner, std::span<const Pair> pairs, Depth* distances, PathReceiver receive)
      : runner_(runner),
        resident_(runner.resident()),
        pairs_(pairs),
        distances_(distances),
        receive_(std::move(receive)),
        paths_(receive_ ? pairs.size() : 0),
        open_(pairs.size()) {
    std::iota(open_.begin(), open_.end(), 0);
  }

  void run() {
    runner_.report();
    if (resident_.knows_components() || resident_.pathless_ns > components_ns(resident_.size()))
      skip_other_components();
    Stopwatch watch;
    if (resident_.options().method != BatchMethod::side_by_side) search_from_shared_ends();
    if (!resident_.knows_components() && would_components_repay()) skip_other_components();
    if (!open_.empty()) meet();
    const auto pathless = std::count(distances_, distances_ + pairs_.size(), kUnreached);
    resident_.pathless_ns +=
        watch.lap_ms() * 1e6 * static_cast<double>(pathless) / static_cast<double>(pairs_.size());
    hand_over_before(pairs_.size());
  }

 private:
  [[nodiscard]] Device device() const {
    return runner_.allows(Device::cpu) ? Device::cpu : Device::gpu;
  }

  [[nodiscard]] std::vector<Pair> some_open_pairs(std::size_t at_least) const {
    std::vector<Pair> some(std::clamp(open_.size() / kPairsPerSample, at_least, kMostSampled));
    for (std::size_t i = 0; i < some.size(); ++i) some[i] = pairs_[open_[mix(i) % open_.size()]];
    return some;
  }

  /// A sample of the open pairs. The last one serves while it is whole and none has been answered.
  const PairSample& sample(std::size_t at_least = 0, EdgeCount most_arcs = BatchEngine::kAnyArcs) {
    if (!sample_ || sample_->may_be_cut)
      sample_.emplace(resident_, some_open_pairs(at_least), most_arcs);
    return *sample_;
  }

  /// What one of the open pairs adds to the time of their meetings.
  [[nodiscard]] double meeting_ns(double arcs, double levels) const {
    return meetings_ns(device(), open_.size(), arcs, levels) / static_cast<double>(open_.size());
  }

  /// A guess, which the clock corrects.
  [[nodiscard]] double search_ns(double levels) const {
    return (single_search_ns(device(), resident_.size(), levels) + searched_ns_) / (searches_ + 1);
  }

  /// Whether all pairs share an end whose search takes little longer than the shortest meetings
  /// could. A sample would then cost more than a wrong choice.
  [[nodiscard]] bool is_one_cheap_search() const {
    constexpr double kLittle = 3;
    const auto all_share = [&](NodeId Pair::* end) {
      return std::ranges::all_of(
          open_, [&](std::size_t i) { return pairs_[i].*end == pairs_[open_.front()].*end; });
    };
    return open_.size() > kFewSharers &&
           search_ns(1) < kLittle * meetings_ns(device(), open_.size(), 0, 1) &&
           (all_share(&Pair::source) || all_share(&Pair::target));
  }

  /// It starts from the most pairs that could share a node, and goes down to smaller groups.
  void search_from_shared_ends() {
    if (resident_.options().method == BatchMethod::one_by_one || is_one_cheap_search()) {
      search_from_ends([](std::size_t /*sharers*/) { return true; });
      return;
    }
    const auto repays = [&](std::size_t sharers) {
      return static_cast<double>(sharers) * meeting_ns(sample_->arcs_each, sample_->levels) >
             search_ns(sample_->levels);
    };
    for (std::size_t sharers = open_.size(); sharers > kFewSharers;) {
      // A sampled meeting is given up once it is clear that a whole search would be faster.
      const double most_ns = 2 * search_ns(kLevelsOfTopDown) / static_cast<double>(sharers);
      const auto most_arcs =
          static_cast<EdgeCount>(most_ns / (meeting_ns(1, 0) - meeting_ns(0, 0))) + 1;
      sample(1, most_arcs);
      if (!repays(sharers)) return;
      sharers = std::min(sharers / 2, search_from_ends(repays));
    }
  }

  /// Takes the most shared ends first. Returns the most sharers of an end that it left.
  template <class Repays>
  std::size_t search_from_ends(const Repays& repays) {
    const ZeroedArray<std::array<NodeId, 2>> sharers(resident_.size().nodes);
    for (const std::size_t i : open_) {
      ++sharers[pairs_[i].source][0];
      ++sharers[pairs_[i].target][1];
    }
    std::vector<SharedEnd> ends;
    ends.reserve(open_.size());
    std::size_t most_left = 0;
    std::size_t least_taken = open_.size() + 1;
    for (const std::size_t i : open_) {
      const auto [source, target] = pairs_[i];
      // Paths to a target take a second pass over the graph.
      const NodeId by_target = sharers[target][1] / (receive_ ? 2 : 1);
      const SharedEnd end = by_target > sharers[source][0]
                                ? SharedEnd{by_target, true, target, i}
                                : SharedEnd{sharers[source][0], false, source, i};
      if (end.sharers >= least_taken || (end.sharers > most_left && repays(end.sharers))) {
        least_taken = std::min(least_taken, end.sharers);
        ends.push_back(end);
      } else {
        most_left = std::max(most_left, end.sharers);
      }
    }
    if (ends.empty()) return most_left;
    if (!std::ranges::is_sorted(ends, goes_before)) std::ranges::sort(ends, goes_before);

    std::vector<bool> is_answered(pairs_.size());
    auto first = ends.begin();
    while (first != ends.end() && repays(first->sharers)) {
      const auto last = std::upper_bound(first, ends.end(), *first, goes_before);
      answer({first, last});
      for (; first != last; ++first) is_answered[first->position] = true;
    }
    std::erase_if(open_, [&](std::size_t i) { return is_answered[i]; });
    sample_.reset();
    return first == ends.end() ? most_left : first->sharers;
  }

  /// Of pairs with the same end.
  void answer(std::span<const SharedEnd> ends) {
    const bool is_target = ends.front().is_target;
    SearchEngine& searcher =
        *resident_.engine(device()).single(is_target && resident_.size().directed);
    Stopwatch watch;
    searcher.search({.sources = {ends.front().node}});
    const std::span<const Visit> visits = searcher.visits();
    std::vector<NodeId> others;
    for (const SharedEnd& end : ends) {
      others.push_back(is_target ? pairs_[end.position].source : pairs_[end.position].target);
      distances_[end.position] = visits[others.back()].depth;
    }
    if (receive_) {
      std::vector<std::vector<NodeId>> traced;
      if (is_target) traced = paths_to_target(resident_.on_host(), visits, others);
      for (std::size_t i = 0; i < ends.size(); ++i)
        paths_[ends[i].position] = is_target ? std::move(traced[i]) : path_to(visits, others[i]);
    }
    searched_ns_ += watch.lap_ms() * 1e6;
    ++searches_;
    runner_.add_done(device(), BatchMethod::one_by_one, ends.size());
  }

  /// To find that there is no path, a meeting searches all that one end reaches.
  bool would_components_repay() {
    const std::vector<Pair>& unmet = sample().unmet;
    const double arcs_each = PairSample(resident_, unmet).arcs_each;
    const double pathless =
        static_cast<double>(open_.size() * unmet.size()) / static_cast<double>(sample().size + 1);
    return pathless * (meeting_ns(arcs_each, 0) - meeting_ns(0, 0)) >
           components_ns(resident_.size());
  }

  void skip_other_components() {
    const std::vector<NodeId>& component = resident_.components().of_node;
    const auto is_apart = [&](std::size_t i) {
      return component[pairs_[i].source] != component[pairs_[i].target];
    };
    runner_.report(runner_.done() + std::erase_if(open_, is_apart));
    sample_.reset();
  }

  void meet() {
    const double arcs_each = sample().arcs_each;
    const std::vector<Pair> pairs = pick<Pair>(pairs_, open_);
    std::vector<Depth> found(pairs.size());
    std::array<Pace, 2> paces;
    const auto guess = [&](const Way& way, std::size_t count) {
      return meetings_ns(way.device, count, arcs_each, sample().levels);
    };
    const auto run = [&](const Way& way, std::size_t first, std::size_t count, Pulse& /*pulse*/) {
      const auto scope =
          arcs_each == 0
              ? threads_for_graph(resident_.size())
              : ThreadScope::for_job(static_cast<std::uint64_t>(arcs_each) * pairs.size());
      const PathReceiver in_order = [&](std::size_t i, std::span<const NodeId> path) {
        hand_over_before(open_[first + i]);
        receive_(handed_over_++, path);
      };
      resident_.engine(way.device)
          .meet(std::span(pairs).subspan(first, count), &found[first],
                receive_ ? in_order : PathReceiver(), BatchEngine::kAnyArcs);
    };
    runner_.run({.queries = pairs.size(),
                 .ways = {{Device::cpu, BatchMethod::side_by_side, thread_count(), paces.data()},
                          {Device::gpu, BatchMethod::side_by_side, kGpuPassWidth, &paces[1]}},
                 .guess = guess,
                 .run = run});
    for (std::size_t i = 0; i < found.size(); ++i) distances_[open_[i]] = found[i];
  }

  void hand_over_before(std::size_t position) {
    for (; receive_ && handed_over_ < position; ++handed_over_)
      receive_(handed_over_, paths_[handed_over_]);
  }

  Runner& runner_;
  Resident& resident_;
  std::span<const Pair> pairs_;
  Depth* distances_;
  PathReceiver receive_;
  std::vector<std::vector<NodeId>> paths_;  // from whole searches, held until their turn
  std::size_t handed_over_ = 0;
  std::vector<std::size_t> open_;  // positions, ascending
  std::optional<PairSample> sample_;
  double searched_ns_ = 0;  // by the whole searches so far
  double searches_ = 0;
};

}  // namespace

std::vector<Depth> search_pairs(Runner& runner, std::span<const Pair> pairs,
                                const PathReceiver& receive) {
  std::vector<Depth> distances(pairs.size(), kUnreached);
  // Paths may have to be held, so they go a window at a time.
  const std::size_t window = receive ? BatchEngine::kMostSearches : pairs.size();
  for (std::size_t first = 0; first < pairs.size(); first += window) {
    const PathReceiver in_place = [&](std::size_t i, auto path) { receive(first + i, path); };
    PairJob(runner, pairs.subspan(first, std::min(window, pairs.size() - first)), &distances[first],
            receive ? in_place : PathReceiver())
        .run();
  }
  return distances;
}

}  // namespace bfs
