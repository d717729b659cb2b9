// Hands the sources of betweenness to the runner, and puts the devices' tallies together.

#include <algorithm>
#include <map>
#include <utility>

#include "base/parallel.hpp"
#include "batch/nearby.hpp"
#include "batch/queries.hpp"
#include "batch/scorer.hpp"

namespace bfs {
namespace {

constexpr std::size_t kLanes = Scorer::kLanes;

/// Turns the sums of arcs into those of undirected edges.
void join_arcs(Rows rows, std::vector<ExactSum>& sums) {
  if (sums.empty()) return;
  // A row's lower neighbors come first, in the order in which this loop meets them.
  std::vector<EdgeCount> back(rows.offsets.begin(), rows.offsets.end());
  std::vector<ExactSum> joined;
  joined.reserve(sums.size() / 2);
  for (NodeId u = 0; u + std::size_t{1} < rows.offsets.size(); ++u) {
    for (EdgeCount arc = back[u]; arc < rows.offsets[u + 1]; ++arc)
      joined.push_back({sums[arc].units + sums[back[rows.neighbors[arc]]++].units});
  }
  sums = std::move(joined);
}

/// NetworkX's. Every pair of an undirected graph is counted from both ends.
double betweenness_scale(const GraphSize& graph, const BetweennessOptions& options) {
  const double ends = graph.nodes - (options.of_edges || options.with_endpoints ? 0.0 : 1.0);
  if (options.normalized && ends > 1) return 1 / (ends * (ends - 1));
  return graph.directed ? 1 : 0.5;
}

class BetweennessJob {
 public:
  BetweennessJob(Runner& runner, const BetweennessOptions& options)
      : runner_(runner), resident_(runner.resident()), options_(options) {}

  /// Those of one large component, or of small ones.
  void add(std::span<const NodeId> all, SourceGroup& group) {
    if (group.survey != nullptr) put_slow_starters_first(resident_, all, group);
    sources_ = pick(all, group.positions);
    is_added_.assign(sources_.size(), 0);
    Workload work{
        resident_.size(), sources_.size(), unsurveyed_reach(resident_.size(), group), {kLanes}};
    if (group.survey != nullptr) {
      work.reach = group.survey->reach(sources_);
      work.overlap = group.survey->overlap(sources_, kLanes);
      if (!goes_to_gpu(work)) put_neighbors_together(*group.survey, work);
    }
    const Survey* const leads = work.overlap.uses_leads ? group.survey : nullptr;
    const auto level_size = static_cast<NodeId>(work.reach.nodes / work.reach.levels);
    Paces unshared;
    runner_.run(
        {.queries = sources_.size(),
         .ways = ways(group.survey != nullptr ? group.survey->betweenness_paces : unshared),
         .guess =
             [&](const Way& way, std::size_t count) {
               work.searches = count;
               return betweenness_ns(work, way.device, way.method, way.at_once);
             },
         .prepare =
             [&](const Way& way) {
               return scorer(way.device).prepare({way.method, way.at_once, level_size});
             },
         .run = [&](const Way& way, std::size_t first, std::size_t count,
                    Pulse& pulse) { run(scorer(way.device), first, count, leads, pulse); }});
  }

  Betweenness result() {
    const GraphSize& graph = resident_.size();
    Tally all = scorers_.empty() ? Tally(options_.of_edges ? graph.arcs : graph.nodes, options_)
                                 : scorers_.begin()->second->finish();
    if (scorers_.size() > 1) all.add(scorers_.rbegin()->second->finish());
    if (options_.of_edges && !graph.directed) {
      join_arcs(resident_.on_host().out(), all.sums);
      join_arcs(resident_.on_host().out(), all.squares);
    }
    return {std::move(all.sums), std::move(all.squares), betweenness_scale(graph, options_)};
  }

 private:
  Scorer& scorer(Device device) {
    if (!scorers_.contains(device))
      scorers_.emplace(device, resident_.engine(device).make_scorer(options_));
    return *scorers_.at(device);
  }

  bool goes_to_gpu(const Workload& work) {
    Paces unused;
    const auto until_done = [&](const Way& way) {
      return resident_.start_ns(way.device) +
             betweenness_ns(work, way.device, way.method, way.at_once);
    };
    return !runner_.allows(Device::cpu) ||
           (std::ranges::min(ways(unused), {}, until_done).device == Device::gpu &&
            runner_.start(Device::gpu));
  }

  /// This takes a sequential search, in the time of which a GPU would add a hundred sources.
  void put_neighbors_together(const Survey& survey, Workload& work) {
    if (sources_.size() <= kLanes) return;
    std::vector<NodeId> ordered =
        pick<NodeId>(sources_, nearby_order(*resident_.host_graph(), sources_, kLanes));
    const Overlap overlap = survey.overlap(ordered, kLanes);
    if (overlap.arrivals > work.overlap.arrivals) return;
    sources_ = std::move(ordered);
    work.overlap = overlap;
  }

  std::vector<Way> ways(Paces& paces) const {
    using enum BatchMethod;
    // So many nodes, in all passes together, keep a card busy.
    constexpr std::size_t kBusyNodes = 1 << 22;
    const std::size_t gpu_passes =
        std::clamp<std::size_t>(kBusyNodes / (resident_.size().nodes + 1), 1, kLanes);
    std::vector<Way> all{{Device::cpu, side_by_side, thread_count(), &paces.at(0)},
                         {Device::cpu, shared_passes, thread_count() * kLanes, &paces.at(1)},
                         {Device::cpu, one_by_one, 1, &paces.at(2)},
                         {Device::gpu, side_by_side, kGpuPassWidth, &paces.at(3)},
                         {Device::gpu, shared_passes, gpu_passes * kLanes, &paces.at(4)},
                         {Device::gpu, one_by_one, 1, &paces.at(5)}};
    for (Way& way : all) way.at_once = std::min(way.at_once, sources_.size());
    const BatchMethod forced = resident_.options().method;
    std::erase_if(all, [&](const Way& way) {
      return forced == automatic ? way.method == one_by_one : way.method != forced;
    });
    return all;
  }

  void run(Scorer& by, std::size_t first, std::size_t count, const Survey* survey, Pulse& pulse) {
    // An interrupted chunk may have added some. Only the others are passed on.
    std::size_t open = first + count;
    for (std::size_t i = open; i-- > first;) {
      if (is_added_[i] != 0) continue;
      is_added_[i] = 1;
      is_added_[--open] = 0;
      sources_[open] = sources_[i];
    }
    const std::span<const NodeId> sources = std::span(sources_).subspan(open, first + count - open);
    std::vector<Depth> leads;
    for (const NodeId source : sources)
      leads.push_back(survey != nullptr ? survey->lead(source) : 0);
    by.add({.sources = sources, .leads = leads, .pulse = &pulse},
           std::span(is_added_).subspan(open, sources.size()));
  }

  Runner& runner_;
  Resident& resident_;
  BetweennessOptions options_;
  std::map<Device, std::unique_ptr<Scorer>> scorers_;
  std::vector<NodeId> sources_;
  std::vector<char> is_added_;
};

}  // namespace

Betweenness find_betweenness(Runner& runner, std::span<const NodeId> sources,
                             const BetweennessOptions& options) {
  BetweennessJob job(runner, options);
  for (SourceGroup& group : group_by_component(runner.resident(), sources)) job.add(sources, group);
  return job.result();
}

void Tally::add(const Tally& other) {
  for_each_index(sums.size(), 16 * kNodesPerPiece, [&](std::size_t i) {
    sums[i].units += other.sums[i].units;
    if (options.with_errors) squares[i].units += other.squares[i].units;
  });
}

double Betweenness::standard_error(std::size_t i, std::size_t sources, std::size_t nodes) const {
  const auto drawn = static_cast<double>(sources);
  const auto all = static_cast<double>(nodes);
  const double sum = sums.at(i).value();
  const double variance =
      (squares.at(i).value() * Terms::kSquareUnit - sum * sum / drawn) / (drawn - 1);
  // Drawing without replacement leaves no error once every node is drawn.
  return scale * std::sqrt(std::max(0.0, variance) * all * (all - drawn) / drawn);
}

}  // namespace bfs
