// Betweenness and components, against their definitions.

#include <algorithm>
#include <numeric>
#include <random>

#include "batch/wide_number.hpp"
#include "bfs/batch.hpp"
#include "bfs/error.hpp"
#include "graph/search_check.hpp"
#include "support/batches.hpp"
#include "support/graphs.hpp"
#include "support/testing.hpp"

namespace bfs::test {
namespace {

/// The distance and the number of shortest paths between each two nodes.
struct AllPairs {
  explicit AllPairs(const Graph& graph) {
    for (const NodeId source : every_node(graph)) {
      const auto& own =
          visits.emplace_back(reference_search(graph.out(), {.sources = {source}}).visits);
      std::vector<NodeId> order = every_node(graph);
      std::ranges::sort(order, {}, [&](NodeId v) { return own[v].depth; });
      std::vector<double>& counts = paths.emplace_back(graph.node_count());
      counts[source] = 1;
      for (const NodeId u : order) {
        for (const NodeId v : graph.out()[u])
          counts[v] += own[u].reached() && own[v].depth == own[u].depth + 1 ? counts[u] : 0;
      }
    }
  }

  /// The share of all shortest paths that go to `u`, and then on from `v`, which is `gap` steps
  /// later.
  [[nodiscard]] double share(NodeId u, NodeId v, Depth gap, bool with_ends) const {
    double sum = 0;
    for (NodeId s = 0; s < paths.size(); ++s) {
      for (NodeId t = 0; t < paths.size(); ++t) {
        if (s == t || paths[s][u] * paths[v][t] == 0 || (!with_ends && (s == u || t == v)))
          continue;
        if (visits[s][u].depth + gap + visits[v][t].depth == visits[s][t].depth)
          sum += paths[s][u] * paths[v][t] / paths[s][t];
      }
    }
    return sum;
  }

  std::vector<std::vector<Visit>> visits;
  std::vector<std::vector<double>> paths;
};

bool same_sums(const std::vector<ExactSum>& a, const std::vector<ExactSum>& b) {
  return std::ranges::equal(a, b, {}, &ExactSum::units, &ExactSum::units);
}

/// `count` diamonds in a row, which have 2^count shortest paths, beside a plain path as long.
Graph diamonds(NodeId count) {
  std::vector<Edge> edges;
  for (NodeId v = 0; v < 3 * count; v += 3)
    edges.insert(edges.end(), {{v, v + 1}, {v, v + 2}, {v + 1, v + 3}, {v + 2, v + 3}});
  for (NodeId v = 3 * count; v < 5 * count; ++v) edges.push_back({v == 3 * count ? 0 : v, v + 1});
  return Graph::from_edges(5 * count + 1, edges).undirected();
}

TEST_CASE("betweenness is the share of the shortest paths through a node or an edge") {
  for (unsigned seed = 0; seed < 28; ++seed) {
    CAPTURE(seed);
    const Graph graph = awkward_graph(seed, 50).build();
    const AllPairs pairs(graph);
    const double half = graph.directed() ? 1 : 0.5;
    BatchSearcher searcher(graph, {.device = Device::cpu, .method = kMethods[seed % 4]});
    const Betweenness inner = searcher.betweenness(every_node(graph));
    const Betweenness whole = searcher.betweenness(every_node(graph), {.with_endpoints = true});
    const Betweenness edges = searcher.betweenness(every_node(graph), {.of_edges = true});
    std::size_t edge = 0;
    for (const NodeId u : every_node(graph)) {
      CHECK(inner[u] == doctest::Approx(pairs.share(u, u, 0, false) * half).epsilon(1e-12));
      CHECK(whole[u] == doctest::Approx(pairs.share(u, u, 0, true) * half).epsilon(1e-12));
      for (const NodeId v : graph.out()[u]) {
        if (graph.directed() || u < v)
          CHECK(edges[edge++] == doctest::Approx(pairs.share(u, v, 1, true)).epsilon(1e-12));
      }
    }
    CHECK(edge == edges.size());
  }
}

void check_same_bits(Device device) {
  std::vector<Graph> graphs{diamonds(1000), generate_graph({.kind = GraphKind::maze, .size = 80}),
                            generate_graph({.kind = GraphKind::kron, .size = 11})};
  for (unsigned seed = 0; seed < trials(14); ++seed)
    graphs.push_back(awkward_graph(seed, trials(3000)).build());
  std::mt19937 random(1);
  for (std::size_t i = trials(10) < 10 ? 2 : 0; i < graphs.size(); ++i) {
    CAPTURE(i);
    const Graph& graph = graphs[i];
    std::vector<NodeId> sources(trials(70));
    for (NodeId& source : sources) source = static_cast<NodeId>(random() % graph.node_count());
    const BetweennessOptions options{
        .of_edges = i % 3 == 1, .with_endpoints = i % 2 == 1, .with_errors = true};
    for (const BatchMethod method : kMethods) {
      CAPTURE(static_cast<int>(method));
      std::ranges::shuffle(sources, random);
      const auto some =
          std::span(sources).first(method == BatchMethod::one_by_one ? 2 : sources.size());
      const Betweenness expected = BatchSearcher(graph, {Device::cpu, 1, BatchMethod::one_by_one})
                                       .betweenness(some, options);
      BatchSearcher searcher(graph, {device, 3, method});
      const Betweenness found = searcher.betweenness(some, options);
      CHECK(searcher.info().device == device);
      CHECK(same_sums(found.sums, expected.sums));
      CHECK(same_sums(found.squares, expected.squares));
    }
  }
}

TEST_CASE("betweenness has the same bits by every method, on any threads, in any order") {
  check_same_bits(Device::cpu);
}

TEST_CASE("betweenness has the CPU's bits on the GPU" * doctest::test_suite("gpu")) {
  check_same_bits(Device::gpu);
}

TEST_CASE("betweenness keeps its bits in little GPU memory, and over many passes" *
          no_sanitizer()) {
  const Graph graph = generate_graph({.kind = GraphKind::kron, .size = 8});
  std::vector<NodeId> sources(70'000);
  for (NodeId i = 0; i < sources.size(); ++i) sources[i] = i % graph.node_count();
  const Betweenness expected = BatchSearcher(graph, {.device = Device::cpu}).betweenness(sources);
  for (const BatchMethod method : {BatchMethod::shared_passes, BatchMethod::side_by_side}) {
    BatchSearcher searcher(
        graph, {.device = Device::gpu, .method = method, .gpu = {.memory_limit = 1 << 20}});
    CHECK(same_sums(searcher.betweenness(sources).sums, expected.sums));
  }
}

TEST_CASE("betweenness is right where one level has 1 path and 2^2500") {
  constexpr NodeId kCount = 2500;
  const Betweenness found =
      BatchSearcher(diamonds(kCount), {.device = Device::cpu}).betweenness(std::vector<NodeId>{0});
  for (NodeId i = 1; i < kCount; ++i) {
    const double beyond = 3.0 * (kCount - i);
    REQUIRE(found[3 * i] == beyond / 2);
    REQUIRE(found[3 * i + 1] == (beyond - 2) / 4);
    REQUIRE(found[3 * kCount + i] == (2.0 * kCount - i) / 2);
  }
}

TEST_CASE("a wide number rounds as a double does") {
  std::mt19937_64 random(1);
  for (int trial = 0; trial < 300; ++trial) {
    double plain = 1;
    WideNumber wide(1);
    double inverses = 0;
    WideNumber wide_inverses(0);
    while (!is_large(plain)) {
      const auto small = static_cast<double>(random() >> 11);
      for (auto doublings = random() % 40; doublings > 0; --doublings) {
        plain += plain;
        wide += wide;
      }
      plain += small;
      wide += WideNumber(small);
      inverses += inverse(plain);
      wide_inverses += inverse(wide);
      if (product(wide, wide_inverses) != product(plain, inverses) ||
          is_large(wide) != is_large(plain))
        FAIL("they differ");
    }
    CHECK(product(wide, inverse(wide)) == product(plain, inverse(plain)));
  }
}

TEST_CASE("the standard error of betweenness is that of the sampled sources' shares") {
  const Graph graph = generate_graph({.kind = GraphKind::maze, .size = 12});
  BatchSearcher searcher(graph, {.device = Device::cpu});
  const std::vector<NodeId> sources{3, 20, 50, 77, 140};
  const Betweenness all = searcher.betweenness(sources, {.with_errors = true});
  const double nodes = graph.node_count();
  for (NodeId v = 0; v < graph.node_count(); v += 7) {
    double squares = 0;
    for (const NodeId source : sources)
      squares += std::pow(searcher.betweenness({&source, 1})[v] - all[v] / 5, 2);
    const double expected = nodes * std::sqrt(squares / 4 / 5 * (1 - 5 / nodes));
    CHECK(all.standard_error(v, 5, graph.node_count()) == doctest::Approx(expected).epsilon(1e-2));
  }
}

TEST_CASE("betweenness may be empty, refused or cancelled") {
  const Graph graph = path_graph(3000).build();
  bool goes_on = false;
  BatchSearcher searcher(graph,
                         {.device = Device::cpu, .progress = [&](auto, auto) { return goes_on; }});
  CHECK_THROWS_AS(searcher.betweenness(every_node(graph)), Cancelled);
  goes_on = true;
  CHECK_THROWS_AS(searcher.betweenness(std::vector<NodeId>{3000}), InputError);
  CHECK(searcher.betweenness({})[1] == 0);
  CHECK(BatchSearcher(Graph::from_edges(0, {})).betweenness({}).size() == 0);
}

TEST_CASE("components hold the nodes that reach each other, by falling size and then lowest node") {
  for (unsigned seed = 0; seed < 42; ++seed) {
    RawGraph raw = awkward_graph(seed, 300);
    raw.edges.resize(raw.edges.size() / (1 + seed % 3));
    const Graph graph = raw.build();
    for (const bool strong : {false, true}) {
      const AllPairs pairs(strong ? graph : graph.undirected());
      std::vector<std::vector<NodeId>> parts;
      for (const NodeId u : every_node(graph)) {
        std::vector<NodeId> part = every_node(graph);
        std::erase_if(part, [&](NodeId v) { return pairs.paths[u][v] * pairs.paths[v][u] == 0; });
        if (part.front() == u) parts.push_back(part);
      }
      std::ranges::sort(parts, {},
                        [](const auto& part) { return std::pair(-std::ssize(part), part[0]); });
      Components expected{std::vector<NodeId>(raw.nodes), {}};
      for (const std::vector<NodeId>& part : parts) {
        for (const NodeId v : part)
          expected.of_node[v] = static_cast<NodeId>(expected.sizes.size());
        expected.sizes.push_back(static_cast<NodeId>(part.size()));
      }
      BatchSearcher searcher(graph, {.device = Device::cpu});
      CHECK(((strong ? searcher.strong_components() : searcher.components()) == expected));
    }
  }
}

TEST_CASE("many threads number components of all sizes, whose nodes are shuffled") {
  constexpr NodeId kNodes = 500'000;
  std::mt19937 random(1);
  std::vector<NodeId> ids(kNodes);
  std::iota(ids.begin(), ids.end(), 0);
  std::ranges::shuffle(ids, random);
  std::vector<std::span<const NodeId>> parts;
  std::vector<Edge> edges;
  for (std::span<const NodeId> left = ids; !left.empty();) {
    const std::size_t wanted = parts.size() < 2 ? kNodes / 4 : 1 + random() % (2U << random() % 7);
    const auto part = parts.emplace_back(left.first(std::min(wanted, left.size())));
    for (std::size_t i = 1; i < part.size(); ++i) edges.push_back({part[i], part[random() % i]});
    left = left.subspan(part.size());
  }
  std::ranges::sort(parts, {},
                    [](auto part) { return std::pair(-std::ssize(part), std::ranges::min(part)); });
  Components expected{std::vector<NodeId>(kNodes), {}};
  for (const auto part : parts) {
    for (const NodeId v : part) expected.of_node[v] = static_cast<NodeId>(expected.sizes.size());
    expected.sizes.push_back(static_cast<NodeId>(part.size()));
  }
  const Graph directed = Graph::from_edges(kNodes, edges);
  for (const Graph& graph : {directed, directed.undirected()}) {
    for (const unsigned threads : {1U, 2U, 7U}) {
      BatchSearcher searcher(graph, {.device = Device::cpu, .threads = threads});
      CHECK((searcher.components() == expected));
    }
  }
}

TEST_CASE("the GPU finds the CPU's components" * doctest::test_suite("gpu")) {
  for (unsigned seed = 0; seed < trials(42); ++seed) {
    CAPTURE(seed);
    RawGraph raw = awkward_graph(seed, trials(100'000));
    raw.edges.resize(raw.edges.size() / (1 + seed % 3));
    const Graph graph = raw.build();
    BatchSearcher on_cpu(graph, {.device = Device::cpu});
    BatchSearcher on_gpu{gpu::DeviceGraph(graph)};
    CHECK((on_gpu.components() == on_cpu.components()));
    CHECK(on_gpu.info().device == Device::gpu);
    CHECK((on_gpu.strong_components() == on_cpu.strong_components()));
  }
}

TEST_CASE("a cycle of a million nodes is one strong component") {
  constexpr NodeId kNodes = 1'000'000;
  std::vector<Edge> edges;
  edges.reserve(kNodes);
  for (NodeId v = 0; v < kNodes; ++v) edges.push_back({v, (v + 1) % kNodes});
  BatchSearcher searcher(Graph::from_edges(kNodes + 1, edges),
                         {.device = Device::cpu, .threads = 3});
  CHECK(searcher.strong_components().sizes == std::vector<NodeId>{kNodes, 1});
  CHECK(searcher.components().sizes == std::vector<NodeId>{kNodes, 1});
}

}  // namespace
}  // namespace bfs::test
