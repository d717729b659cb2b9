// Distances and paths between pairs of nodes.
//
// A pair is usually searched from both of its ends until the two searches meet. But if many pairs
// share a node, one whole search from that node answers them all. And if many pairs have no path,
// it pays to find the components first, since those pairs then need no search.

#include <algorithm>

#include "base/arithmetic.hpp"
#include "batch/paths_to_target.hpp"
#include "batch/queries.hpp"

namespace bfs {
namespace {

using PathReceiver = BatchSearcher::Receiver<NodeId>;

constexpr std::size_t kPairsPerSample = 16;
constexpr std::size_t kMostSampled = 8;

/// Of a few of the pairs, with the mean number of arcs that they read: 0 if there are too few to
/// sample.
struct PairSample {
  PairSample(Resident& resident, std::span<const Pair> all, std::size_t pairs_for_one) {
    std::vector<Pair> pairs(std::min<std::size_t>(all.size() / pairs_for_one, kMostSampled));
    if (pairs.empty()) return;
    for (std::size_t i = 0; i < pairs.size(); ++i)
      pairs[i] = all[pairs_for_one == 1 ? i : mix(i) % all.size()];
    std::vector<Depth> distances(pairs.size());
    const auto scope = threads_for_graph(resident.size());
    arcs_each = static_cast<double>(resident.nearest().meet(pairs, distances.data(), {})) /
                static_cast<double>(pairs.size());
    for (std::size_t i = 0; i < pairs.size(); ++i) {
      if (distances[i] == kUnreached) unconnected.push_back(pairs[i]);
    }
  }

  double arcs_each = 0;
  std::vector<Pair> unconnected;
};

/// In the arcs of meetings, which gain more from many threads than one search does.
double whole_search_arcs(const GraphSize& graph) {
  return static_cast<double>(graph.arcs + graph.nodes) * std::max(1.0, thread_count() / 8.0);
}

/// A pair that a whole search from one of its ends answers.
struct SharedEnd {
  bool is_target;
  NodeId node;
  std::size_t position;

  auto operator<=>(const SharedEnd&) const = default;
};

/// Ordered by their searches.
std::vector<SharedEnd> find_shared_ends(const Resident& resident, std::span<const Pair> pairs,
                                        double arcs_each, bool wants_paths) {
  const GraphSize& graph = resident.size();
  const BatchMethod method = resident.options().method;
  const auto repays = [&](std::size_t sharers) {
    return method == BatchMethod::one_by_one ||
           (method != BatchMethod::side_by_side &&
            static_cast<double>(sharers) * arcs_each > whole_search_arcs(graph));
  };
  if (!repays(pairs.size())) return {};
  const ZeroedArray<std::array<NodeId, 2>> sharers(graph.nodes);
  for (const Pair pair : pairs) {
    ++sharers[pair.source][0];
    ++sharers[pair.target][1];
  }
  std::vector<SharedEnd> ends;
  for (std::size_t i = 0; i < pairs.size(); ++i) {
    const NodeId by_source = sharers[pairs[i].source][0];
    // Paths to a target take a second pass over the graph.
    const NodeId by_target = sharers[pairs[i].target][1] / (wants_paths ? 2 : 1);
    if (!repays(std::max(by_source, by_target))) continue;
    ends.push_back(
        {by_target > by_source, by_target > by_source ? pairs[i].target : pairs[i].source, i});
  }
  if (!std::ranges::is_sorted(ends)) std::ranges::sort(ends);
  return ends;
}

/// `paths` has a place for each pair, or is empty.
void search_from_ends(Runner& runner, std::span<const Pair> pairs, std::span<const SharedEnd> ends,
                      std::span<Depth> distances, std::vector<std::vector<NodeId>>& paths) {
  Resident& resident = runner.resident();
  const Device device = runner.allows(Device::cpu) ? Device::cpu : Device::gpu;
  runner.report();
  while (!ends.empty()) {
    const SharedEnd shared = ends.front();
    SearchEngine& searcher =
        *resident.engine(device).single(shared.is_target && resident.size().directed);
    searcher.search({.sources = {shared.node}});
    const std::span<const Visit> visits = searcher.visits();
    std::vector<NodeId> others;
    for (const SharedEnd& end : ends) {
      if (end.node != shared.node || end.is_target != shared.is_target) break;
      others.push_back(end.is_target ? pairs[end.position].source : pairs[end.position].target);
      distances[end.position] = visits[others.back()].depth;
    }
    if (!paths.empty()) {
      std::vector<std::vector<NodeId>> traced;
      if (shared.is_target) traced = paths_to_target(resident.on_host(), visits, others);
      for (std::size_t i = 0; i < others.size(); ++i)
        paths[ends[i].position] =
            shared.is_target ? std::move(traced[i]) : path_to(visits, others[i]);
    }
    ends = ends.subspan(others.size());
    runner.add_done(device, BatchMethod::one_by_one, others.size());
  }
}

void meet(Runner& runner, std::span<const Pair> pairs, double arcs_each, std::span<Depth> distances,
          const PathReceiver& receive) {
  Resident& resident = runner.resident();
  std::array<Pace, 2> paces;
  const auto guess = [&](const Way& way, std::size_t count) {
    const auto searches = static_cast<double>(count);
    const double arcs = searches * (arcs_each + 1);
    return way.device == Device::gpu ? gpu_local_ns(searches, arcs)
                                     : cpu_local_ns(arcs, thread_count());
  };
  const auto run = [&](const Way& way, std::size_t first, std::size_t count, Pulse& /*pulse*/) {
    const auto scope =
        arcs_each == 0 ? threads_for_graph(resident.size())
                       : ThreadScope::for_job(static_cast<std::uint64_t>(arcs_each) * pairs.size());
    const PathReceiver in_place = [&](std::size_t i, auto path) { receive(first + i, path); };
    resident.engine(way.device)
        .meet(pairs.subspan(first, count), &distances[first], receive ? in_place : PathReceiver());
  };
  runner.run({.queries = pairs.size(),
              .ways = {{Device::cpu, BatchMethod::side_by_side, thread_count(), paces.data()},
                       {Device::gpu, BatchMethod::side_by_side, kGpuPassWidth, &paces[1]}},
              .guess = guess,
              .run = run});
}

/// Those that share no end still meet, and all paths are handed over in order afterwards.
void search_mixed(Runner& runner, std::span<const Pair> pairs, std::span<const SharedEnd> ends,
                  double arcs_each, std::span<Depth> distances, const PathReceiver& receive) {
  std::vector<std::vector<NodeId>> paths(receive ? pairs.size() : 0);
  search_from_ends(runner, pairs, ends, distances, paths);
  std::vector<bool> is_done(pairs.size());
  for (const SharedEnd& end : ends) is_done[end.position] = true;
  std::vector<Pair> others;
  std::vector<std::size_t> positions;
  for (std::size_t i = 0; i < pairs.size(); ++i) {
    if (is_done[i]) continue;
    others.push_back(pairs[i]);
    positions.push_back(i);
  }
  std::vector<Depth> found(others.size());
  const PathReceiver keep = [&](std::size_t i, auto path) {
    paths[positions[i]].assign(path.begin(), path.end());
  };
  meet(runner, others, arcs_each, found, receive ? keep : PathReceiver());
  for (std::size_t i = 0; i < others.size(); ++i) distances[positions[i]] = found[i];
  for (std::size_t i = 0; i < paths.size(); ++i) receive(i, paths[i]);
}

std::vector<Depth> search_sampled(Runner& runner, std::span<const Pair> pairs, double arcs_each,
                                  const PathReceiver& receive) {
  std::vector<Depth> distances(pairs.size());
  const bool wants_paths = receive != nullptr;
  const std::vector<SharedEnd> ends =
      find_shared_ends(runner.resident(), pairs, arcs_each, wants_paths);
  if (ends.empty()) {
    if (!pairs.empty()) meet(runner, pairs, arcs_each, distances, receive);
  } else if (!wants_paths || pairs.size() <= BatchEngine::kMostSearches) {
    search_mixed(runner, pairs, ends, arcs_each, distances, receive);
  } else {  // paths are held until their turn, so they go a window at a time
    for (std::size_t first = 0; first < pairs.size(); first += BatchEngine::kMostSearches) {
      const auto window =
          pairs.subspan(first, std::min(BatchEngine::kMostSearches, pairs.size() - first));
      search_mixed(runner, window, find_shared_ends(runner.resident(), window, arcs_each, true),
                   arcs_each, std::span(distances).subspan(first),
                   [&](std::size_t i, auto path) { receive(first + i, path); });
    }
  }
  return distances;
}

/// Searches only the pairs that lie in one component.
std::vector<Depth> search_within_components(Runner& runner, std::span<const Pair> pairs,
                                            const PathReceiver& receive) {
  const std::vector<NodeId>& component = runner.resident().components().of_node;
  std::vector<Pair> within;
  std::vector<std::size_t> positions;
  for (std::size_t i = 0; i < pairs.size(); ++i) {
    if (component[pairs[i].source] != component[pairs[i].target]) continue;
    within.push_back(pairs[i]);
    positions.push_back(i);
  }
  runner.report(pairs.size() - within.size());
  std::size_t handed_over = 0;
  const auto skip_to = [&](std::size_t position) {
    while (receive && handed_over < position) receive(handed_over++, {});
  };
  const PathReceiver in_order = [&](std::size_t i, std::span<const NodeId> path) {
    skip_to(positions[i]);
    receive(handed_over++, path);
  };
  const std::vector<Depth> found = search_sampled(
      runner, within, PairSample(runner.resident(), within, kPairsPerSample).arcs_each,
      receive ? in_order : PathReceiver());
  skip_to(pairs.size());
  std::vector<Depth> distances(pairs.size(), kUnreached);
  for (std::size_t i = 0; i < within.size(); ++i) distances[positions[i]] = found[i];
  return distances;
}

}  // namespace

std::vector<Depth> search_pairs(Runner& runner, std::span<const Pair> pairs,
                                const PathReceiver& receive) {
  Resident& resident = runner.resident();
  const PairSample sample(resident, pairs, kPairsPerSample);
  // To find that there is no path, a meeting searches all that one end reaches.
  const double wasted_arcs = PairSample(resident, sample.unconnected, 1).arcs_each *
                             static_cast<double>(pairs.size() * sample.unconnected.size()) /
                             kMostSampled;
  return wasted_arcs > whole_search_arcs(resident.size())
             ? search_within_components(runner, pairs, receive)
             : search_sampled(runner, pairs, sample.arcs_each, receive);
}

}  // namespace bfs
