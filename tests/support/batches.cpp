#include "support/batches.hpp"

#include <algorithm>
#include <map>
#include <random>

#include "graph/search_check.hpp"
#include "support/graphs.hpp"
#include "support/testing.hpp"

namespace bfs::test {
namespace {

/// By the definitions, with none of the library's code.
Centrality measure(const std::vector<Visit>& visits, std::vector<std::uint64_t>& histogram) {
  std::vector<NodeId> sizes;
  Centrality totals{.reached = 0};
  for (const Visit visit : visits) {
    if (!visit.reached()) continue;
    if (visit.depth >= sizes.size()) sizes.resize(visit.depth + 1);
    ++sizes[visit.depth];
    ++totals.reached;
    totals.depth_sum += visit.depth;
  }
  totals.eccentricity = static_cast<Depth>(sizes.size() - 1);
  histogram.resize(std::max(histogram.size(), sizes.size()));
  for (Depth depth = 0; depth < sizes.size(); ++depth) {
    histogram[depth] += sizes[depth];
    if (depth > 0) totals.harmonic += sizes[depth] / static_cast<double>(depth);
  }
  if (totals.reached > 1) {
    totals.closeness = (totals.reached - 1.0) / static_cast<double>(totals.depth_sum);
    totals.closeness *= (totals.reached - 1.0) / static_cast<double>(visits.size() - 1);
  }
  return totals;
}

}  // namespace

BatchCase::BatchCase(Graph own, std::size_t count, std::uint32_t seed, Depth limit)
    : graph(std::move(own)), max_depth(limit) {
  std::mt19937 random(seed);
  const auto any_node = [&] { return static_cast<NodeId>(random() % graph.node_count()); };
  for (std::size_t i = 0; i < count; ++i) {
    const NodeId source = i % 9 == 0 ? 0 : any_node();  // the shapes start at node 0
    const std::vector<Visit> visits = reference_search(graph.out(), {.sources = {source}}).visits;
    NodeId target = i % 31 == 30 ? source : any_node();
    for (int tries = 0; tries < 3 && !visits[target].reached(); ++tries) target = any_node();
    sources.push_back(source);
    pairs.push_back({source, target});
    centralities.by_source.push_back(measure(visits, centralities.histogram));
    pair_distances.push_back(visits[target].depth);
    paths.push_back(path_to(visits, target));
    for (const Visit visit : visits)
      matrix.push_back(visit.depth <= limit ? visit.depth : kUnreached);
  }
}

void BatchCase::check_centrality(BatchSearcher& searcher) const {
  const Centralities found = searcher.centrality(sources);
  CHECK((found.by_source == centralities.by_source));
  CHECK((found.histogram == centralities.histogram));
  if (max_depth == kUnreached) return;
  Centralities near;
  for (std::size_t first = 0; first < matrix.size(); first += graph.node_count()) {
    std::vector<Visit> visits;
    visits.reserve(graph.node_count());
    for (NodeId v = 0; v < graph.node_count(); ++v) visits.push_back({v, matrix[first + v]});
    near.by_source.push_back(measure(visits, near.histogram));
  }
  const Centralities limited = searcher.centrality(sources, max_depth);
  CHECK((limited.by_source == near.by_source));
  CHECK((limited.histogram == near.histogram));
}

void BatchCase::check_distances(BatchSearcher& searcher) const {
  std::vector<Depth> found(matrix.size(), 7);
  searcher.distance_matrix(sources, found, max_depth);
  CHECK((found == matrix));

  std::ranges::fill(found, kUnreached);
  std::size_t next = 0;
  bool is_in_order = true;
  searcher.distances(
      sources,
      [&](std::size_t i, std::span<const Distance> list) {
        is_in_order =
            is_in_order && i == next++ &&
            std::ranges::adjacent_find(list, std::greater_equal(), &Distance::node) == list.end();
        for (const Distance distance : list)
          found[i * graph.node_count() + distance.node] = distance.depth;
      },
      max_depth);
  CHECK(is_in_order);
  CHECK((found == matrix));
}

void BatchCase::check_pairs(BatchSearcher& searcher) const {
  CHECK((searcher.pair_distances(pairs) == pair_distances));
  std::vector<std::vector<NodeId>> found;
  searcher.paths(pairs, [&](std::size_t i, std::span<const NodeId> path) {
    if (i == found.size()) found.emplace_back(path.begin(), path.end());
  });
  CHECK((found == paths));
}

void BatchCase::check_engine(BatchEngine& engine, BatchMethod method) const {
  std::vector<Depth> leads(sources.size());
  for (std::size_t i = 0; i < sources.size(); ++i) leads[i] = static_cast<Depth>(i * i % 7);
  std::vector<Centrality> totals(sources.size());
  std::vector<Depth> found(matrix.size());
  REQUIRE(engine.prepare({method, std::min<std::size_t>(sources.size(), 1000), 0, true}).at_once >
          0);
  engine.search({.sources = sources, .leads = leads, .totals = totals.data()});
  engine.search(
      {.sources = sources, .leads = leads, .max_depth = max_depth, .matrix = found.data()});
  CHECK((totals == centralities.by_source));
  CHECK((found == matrix));
}

Graph small_graph(std::uint32_t seed) { return awkward_graph(seed, 900).build(); }

}  // namespace bfs::test
