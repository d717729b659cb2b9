#include "batch/survey.hpp"

#include <algorithm>
#include <mutex>
#include <numeric>
#include <utility>

#include "base/parallel.hpp"
#include "batch/resident.hpp"

namespace bfs {
namespace {

constexpr unsigned kSampledNodes = 2;

/// A part of the graph is small if it has under one in so many of the arcs.
constexpr double kSmallShare = 64;

/// So few searches are over before a survey has paid for itself.
constexpr std::size_t kFewSources = 4;

/// Each costs a few passes over all nodes, and a fruitful one keeps 12 or 16 bytes for each.
constexpr std::size_t kMostSurveys = 4;

Buffer<Depth> depths_from(SearchEngine& searcher, NodeId source) {
  searcher.search({.sources = {source}});
  const std::span<const Visit> visits = searcher.visits();
  Buffer<Depth> depths(visits.size());
  for_each_index(visits.size(), 16 * kNodesPerPiece,
                 [&](std::size_t v) { depths[v] = visits[v].depth; });
  return depths;
}

Reach reach_of(std::span<const Depth> depths, std::span<const EdgeCount> offsets) {
  Reach all{0, 0, 1};
  std::mutex mutex;
  for_each_piece(depths.size(), 16 * kNodesPerPiece, [&](std::size_t first, std::size_t last) {
    NodeId nodes = 0;
    EdgeCount arcs = 0;
    Depth levels = 0;
    for (std::size_t v = first; v < last; ++v) {
      const bool is_reached = depths[v] != kUnreached;
      nodes += is_reached ? 1 : 0;
      arcs += is_reached ? offsets[v + 1] - offsets[v] : 0;
      levels = std::max(levels, depths[v] + 1);  // which turns kUnreached into 0
    }
    const std::scoped_lock lock(mutex);
    all = {all.nodes + nodes, all.arcs + static_cast<double>(arcs),
           std::max<double>(all.levels, levels)};
  });
  return all;
}

NodeId sample_reached(std::uint64_t draw, std::span<const Depth> depths) {
  std::size_t v = mix(draw) % depths.size();
  while (depths[v] == kUnreached) v = v + 1 == depths.size() ? 0 : v + 1;
  return static_cast<NodeId>(v);
}

/// Surveys one more component for the sources that are left, if that promises to pay. If not, it
/// says whether they are taken to lie in small ones.
bool add_survey(Resident& resident, std::span<const NodeId> sources, SourceGroup& left) {
  const auto arcs = static_cast<double>(resident.size().arcs);
  double unsurveyed_arcs = arcs;
  for (const Survey& survey : resident.surveys) unsurveyed_arcs -= survey.arcs();
  left.is_small = unsurveyed_arcs * kSmallShare <= arcs;
  if (left.is_small || left.positions.size() <= kFewSources) return false;
  const std::span<const EdgeCount> offsets = resident.out_offsets();
  std::vector<NodeId> hubs;
  for (const std::size_t position : left.positions) {
    if (const NodeId v = sources[position]; offsets[v + 1] > offsets[v]) hubs.push_back(v);
  }
  left.is_small = hubs.size() > kFewSources || hubs.size() * 2 < left.positions.size();
  while (hubs.size() > kFewSources && resident.surveys.size() < kMostSurveys &&
         resident.fruitless_surveys < kMostSurveys) {
    // Leads need the largest hub. After that, a random source is most likely in a large component.
    const std::size_t tries = resident.surveys.size() + resident.fruitless_surveys;
    const NodeId hub = tries == 0 ? widest_node(offsets) : hubs[mix(tries) % hubs.size()];
    if (std::optional<Survey> survey = Survey::around(hub, resident)) {
      resident.surveys.push_back(std::move(*survey));
      return true;
    }
    ++resident.fruitless_surveys;
  }
  return false;
}

bool arrives(Depth distance, Depth max_depth) {
  return distance != kUnreached && distance <= max_depth;
}

/// The levels at which searches arrive. A pass can skip the rest of a row once all have arrived, so
/// a level counts for less the fewer searches are still to come.
double count_arrivals(std::vector<std::int64_t>& levels) {
  std::ranges::sort(levels);
  double arrivals = 0;
  for (std::size_t i = 0; i < levels.size(); ++i) {
    if (i > 0 && levels[i] == levels[i - 1]) continue;
    arrivals += levels[i] == levels.back() ? 0.5 : 1;
  }
  return arrivals;
}

}  // namespace

std::optional<Survey> Survey::around(NodeId hub, Resident& resident) {
  const GraphSize& graph = resident.size();
  const auto scope = threads_for_graph(graph);
  const auto depths = [&](NodeId source, bool reversed) {
    const bool may_fall_back = resident.host_graph() != nullptr;
    try {
      return depths_from(*resident.engine(resident.warm_device()).single(reversed), source);
    } catch (const GpuOutOfMemory&) {  // other methods need less
      if (!may_fall_back) throw;
      return depths_from(*resident.engine(Device::cpu).single(reversed), source);
    }
  };
  Survey survey;
  Depths from_hub = depths(hub, false);
  survey.reach_ = reach_of(from_hub, resident.out_offsets());
  if (survey.arcs() * kSmallShare < static_cast<double>(graph.arcs)) return std::nullopt;
  for (unsigned i = 0; i < kSampledNodes; ++i)
    survey.to_samples_.push_back(depths(sample_reached(i, from_hub), graph.directed));
  if (graph.directed) survey.from_hub_ = std::exchange(from_hub, depths(hub, true));
  survey.to_hub_ = std::move(from_hub);
  return survey;
}

Reach Survey::reach(std::span<const NodeId> sources, Depth max_depth) const {
  const auto within = [&](const Depths& to_node, Depth hops) {
    return 1 + static_cast<double>(std::ranges::count_if(
                   sources, [&](NodeId v) { return arrives(to_node[v], hops); }));
  };
  // A search covers about the same share of the nodes as the share of searches that get to a node.
  double near = 0;
  double connected = 0;
  for (const Depths& to_sample : to_samples_) {
    near += within(to_sample, max_depth);
    connected += within(to_sample, kUnreached);
  }
  const double share =
      near / connected * within(to_hub_, kUnreached) / static_cast<double>(sources.size() + 1);
  return {reach_.nodes * share, reach_.arcs * share, std::min(reach_.levels, max_depth + 1.0)};
}

Overlap Survey::overlap(std::span<const NodeId> sources, std::size_t width, Depth max_depth) const {
  constexpr std::size_t kSampledPasses = 4;
  const std::size_t passes = ceil_div(sources.size(), width);
  double plain = 0;
  double led = 0;
  double samples = 0;
  double near = 0;
  double connected = 0;
  std::vector<std::int64_t> plain_levels;
  std::vector<std::int64_t> led_levels;
  for (std::size_t pass = 0; pass < passes; pass += ceil_div(passes, kSampledPasses)) {
    const std::size_t first = pass * width;
    for (const Depths& to_sample : to_samples_) {
      plain_levels.clear();
      led_levels.clear();
      for (const NodeId source : sources.subspan(first, std::min(width, sources.size() - first))) {
        connected += to_sample[source] != kUnreached ? 1 : 0;
        if (!arrives(to_sample[source], max_depth)) continue;
        ++near;
        plain_levels.push_back(to_sample[source]);
        led_levels.push_back(plain_levels.back() - lead(source));
      }
      plain += count_arrivals(plain_levels);
      led += count_arrivals(led_levels);
      ++samples;
    }
  }
  // Leads add levels, and spread the searches before the hub, so a small gain is none.
  constexpr double kLeastGain = 1.5;
  const bool uses_leads = led * kLeastGain < plain;
  const double for_each_search = near == 0 ? 1 : (uses_leads ? led : plain) / near;
  return {.arrivals = std::max(1.0, for_each_search * connected / samples),
          .uses_leads = uses_leads};
}

void put_slow_starters_first(Resident& resident, std::span<const NodeId> sources,
                             SourceGroup& group) {
  const std::span<const EdgeCount> offsets = resident.out_offsets();
  std::vector<std::pair<std::uint64_t, std::size_t>> keyed;
  keyed.reserve(group.positions.size());
  for (const std::size_t position : group.positions) {
    const NodeId v = sources[position];
    keyed.emplace_back(group.survey->start_key(v, offsets[v + 1] - offsets[v]), position);
  }
  std::ranges::sort(keyed);
  std::ranges::transform(keyed, group.positions.begin(),
                         [](const auto& one) { return one.second; });
}

std::vector<SourceGroup> group_by_component(Resident& resident, std::span<const NodeId> sources) {
  std::vector<SourceGroup> groups;
  SourceGroup left{nullptr, std::vector<std::size_t>(sources.size())};
  std::iota(left.positions.begin(), left.positions.end(), 0);
  for (std::size_t i = 0; i < resident.surveys.size() || add_survey(resident, sources, left); ++i) {
    SourceGroup& group = groups.emplace_back(SourceGroup{&resident.surveys[i], {}});
    const auto is_covered = [&](std::size_t position) {
      return group.survey->covers(sources[position]);
    };
    std::ranges::copy_if(left.positions, std::back_inserter(group.positions), is_covered);
    std::erase_if(left.positions, is_covered);
  }
  const auto by_size = [](const SourceGroup& group) { return group.positions.size(); };
  std::ranges::sort(groups, std::greater(), by_size);
  // A few small searches cost less among the others than as a job of their own.
  constexpr std::size_t kFewShare = 16;
  if (left.is_small && !groups.empty() && by_size(left) * kFewShare < by_size(groups.front())) {
    std::ranges::copy(left.positions, std::back_inserter(groups.front().positions));
  } else {
    const auto place = std::ranges::upper_bound(groups, by_size(left), std::greater(), by_size);
    groups.insert(place, std::move(left));
  }
  std::erase_if(groups, [](const SourceGroup& group) { return group.positions.empty(); });
  return groups;
}

}  // namespace bfs
