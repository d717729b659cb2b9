#include "batch/survey.hpp"

#include <algorithm>
#include <utility>

#include "base/arithmetic.hpp"

namespace bfs {
namespace {

constexpr unsigned kSampledNodes = 2;

std::vector<Depth> depths_from(SearchEngine& searcher, NodeId source) {
  searcher.search({.sources = {source}});
  const std::span<const Visit> visits = searcher.visits();
  std::vector<Depth> depths(visits.size());
  std::ranges::transform(visits, depths.begin(), &Visit::depth);
  return depths;
}

NodeId count_reached(const std::vector<Depth>& depths) {
  return static_cast<NodeId>(std::ssize(depths) - std::ranges::count(depths, kUnreached));
}

/// Some node must pass the test.
template <class Test>
NodeId sample_node(std::uint64_t draw, std::size_t nodes, const Test& test) {
  std::size_t v = mix(draw) % nodes;
  while (!test(v)) v = v + 1 == nodes ? 0 : v + 1;
  return static_cast<NodeId>(v);
}

/// The node of highest degree and its depths, unless that lies in a small piece of the graph.
std::pair<NodeId, std::vector<Depth>> find_hub(SearchEngine& forward,
                                               const std::vector<NodeId>& degrees) {
  constexpr unsigned kOtherTries = 3;
  constexpr unsigned kSmallPiece = 8;
  auto hub = static_cast<NodeId>(std::ranges::max_element(degrees) - degrees.begin());
  std::vector<Depth> depths = depths_from(forward, hub);
  const auto with_edges = std::ssize(degrees) - std::ranges::count(degrees, 0U);
  for (unsigned i = 0; i < kOtherTries && count_reached(depths) < with_edges / kSmallPiece; ++i) {
    const NodeId other =
        sample_node(i, degrees.size(), [&](std::size_t v) { return degrees[v] > 0; });
    std::vector<Depth> other_depths = depths_from(forward, other);
    if (count_reached(other_depths) <= count_reached(depths)) continue;
    hub = other;
    depths = std::move(other_depths);
  }
  return {hub, std::move(depths)};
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

Survey::Survey(BatchEngine& engine, const GraphSize& graph) : degrees_(engine.out_degrees()) {
  std::unique_ptr<SearchEngine> searcher = engine.make_searcher(false);
  auto [hub, from_hub] = find_hub(*searcher, degrees_);
  reached_ = count_reached(from_hub);
  for (const Depth depth : from_hub) {
    if (depth != kUnreached) levels_ = std::max(levels_, depth + 1);
  }
  if (graph.directed) {
    searcher.reset();
    searcher = engine.make_searcher(true);
  }
  for (unsigned i = 0; i < kSampledNodes; ++i) {
    const auto is_reached = [&depths = from_hub](std::size_t v) { return depths[v] != kUnreached; };
    to_samples_.push_back(depths_from(*searcher, sample_node(i, graph.nodes, is_reached)));
  }
  to_hub_ = graph.directed ? depths_from(*searcher, hub) : std::move(from_hub);
}

double Survey::connected_share(std::span<const NodeId> sources) const {
  const auto connected =
      std::ranges::count_if(sources, [&](NodeId v) { return to_hub_[v] != kUnreached; });
  return static_cast<double>(connected + 1) / static_cast<double>(sources.size() + 1);
}

std::vector<std::size_t> Survey::order_by_pace(std::span<const NodeId> sources) const {
  std::vector<std::pair<std::uint64_t, std::size_t>> keyed(sources.size());
  for (std::size_t i = 0; i < sources.size(); ++i) {
    keyed[i] = {std::uint64_t{~to_hub_[sources[i]]} << 32 | degrees_[sources[i]], i};
  }
  std::ranges::sort(keyed);
  std::vector<std::size_t> order(sources.size());
  std::ranges::transform(keyed, order.begin(), [](const auto& one) { return one.second; });
  return order;
}

Overlap Survey::overlap(std::span<const NodeId> sources, std::size_t width) const {
  constexpr std::size_t kSampledPasses = 4;
  const std::size_t passes = ceil_div(sources.size(), width);
  double plain = 0;
  double led = 0;
  double samples = 0;
  std::vector<std::int64_t> plain_levels;
  std::vector<std::int64_t> led_levels;
  for (std::size_t pass = 0; pass < passes; pass += ceil_div(passes, kSampledPasses)) {
    const std::size_t first = pass * width;
    for (const Depths& to_sample : to_samples_) {
      plain_levels.clear();
      led_levels.clear();
      for (const NodeId source : sources.subspan(first, std::min(width, sources.size() - first))) {
        if (to_sample[source] == kUnreached) continue;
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
  return {.arrivals = std::max(1.0, (uses_leads ? led : plain) / samples),
          .uses_leads = uses_leads};
}

}  // namespace bfs
