#include "bfs/batch.hpp"

#include <algorithm>
#include <numeric>

#include "base/threads.hpp"
#include "batch/cpu/cpu_batch.hpp"
#include "batch/nearby.hpp"
#include "batch/paths_to_target.hpp"
#include "batch/resident.hpp"
#include "bfs/error.hpp"
#include "graph/generate.hpp"
#include "graph/search_check.hpp"
#include "support/batches.hpp"
#include "support/graphs.hpp"
#include "support/testing.hpp"

namespace bfs::test {
namespace {

template <class Check>
void for_each_method(const Graph& graph, Device device, unsigned threads, const Check& check) {
  for (const BatchMethod method : kMethods) {
    INFO("method ", static_cast<int>(method));
    BatchSearcher searcher(graph, {.device = device, .threads = threads, .method = method});
    check(searcher);
    CHECK(searcher.info().device == device);
  }
}

void check_random_batches(Device device) {
  constexpr std::size_t kCounts[] = {1, 63, 65, 1025};
  for (unsigned seed = 0; seed < std::max(7U, trials(28)); ++seed) {
    CAPTURE(seed);
    const std::size_t count =
        std::min<std::size_t>(kCounts[seed % 4], trials(1025) < 1025 ? 33 : 1025);
    const BatchCase batch(small_graph(seed), count, seed, seed % 3 == 0 ? kUnreached : seed % 5);
    for_each_method(batch.graph, device, 1 + seed % 3, [&](BatchSearcher& searcher) {
      batch.check_centrality(searcher);
      batch.check_pairs(searcher);
      batch.check_distances(searcher);
    });
  }
}

void check_deep_batches(Device device) {
  for (const NodeId levels : {300U, trials(70'000)}) {
    RawGraph path = path_graph(levels);
    path.directed = levels > 300;
    const BatchCase batch(path.build(), 3, levels);
    for_each_method(batch.graph, device, 0, [&](BatchSearcher& searcher) {
      batch.check_centrality(searcher);
      batch.check_distances(searcher);
      batch.check_pairs(searcher);
    });
  }
}

/// Large enough for threads, long rows, leads and full counters to matter.
void check_large_batches(Device device) {
  for (const GraphRecipe recipe :
       {GraphRecipe{GraphKind::kron, 14}, {GraphKind::star, 17}, {GraphKind::maze, 280}}) {
    const BatchCase batch(generate_graph(recipe), 40, 1, 2);
    for_each_method(batch.graph, device, 3, [&](BatchSearcher& searcher) {
      batch.check_centrality(searcher);
      batch.check_distances(searcher);
      batch.check_pairs(searcher);
    });
  }
}

/// Side by side, with no edge between them.
RawGraph union_of(const std::vector<RawGraph>& parts, bool directed) {
  RawGraph all;
  all.directed = directed;
  for (const RawGraph& part : parts) {
    for (const Edge edge : part.edges)
      all.edges.push_back({all.nodes + edge.from, all.nodes + edge.to});
    all.nodes += part.nodes;
  }
  return all;
}

RawGraph unlike_components(unsigned seed) {
  std::vector<RawGraph> parts(2 + seed % 9);
  for (unsigned i = 0; i < parts.size(); ++i) {
    parts[i] = i % 3 == 2 ? path_graph(2 + (seed * i) % 40)
                          : awkward_graph(seed * 11 + i, 20 + 300 / (i + 1));
  }
  return union_of(parts, seed % 5 == 0);
}

void check_unions(Device device) {
  for (unsigned seed = 0; seed < std::max(2U, trials(10)); ++seed) {
    CAPTURE(seed);
    BatchCase batch(unlike_components(seed + 1).build(), trials(2500), seed,
                    seed % 2 == 0 ? 1 : kUnreached);
    BatchSearcher searcher(batch.graph, {.device = device});
    for (int call = 0; call < 2; ++call) batch.check_centrality(searcher);
    batch.check_distances(searcher);
    batch.check_pairs(searcher);
  }
}

void check_shared_ends(Device device) {
  for (const bool directed : {false, true}) {
    const Graph graph = generate_graph({.kind = GraphKind::maze, .size = 30, .directed = directed});
    const std::vector<NodeId> ends = benchmark_sources(graph, trials(3000) + 2, 1);
    for (const unsigned kinds : {1U, 2U, 3U}) {  // one target; also one source; also neither
      std::vector<Pair> pairs;
      std::vector<Depth> distances;
      std::vector<std::vector<NodeId>> paths;
      for (std::size_t i = 2; i < ends.size(); ++i) {
        pairs.push_back(
            {i % kinds == 1 ? ends[0] : ends[i], i % kinds == 0 ? ends[1] : ends[i - 1]});
        const auto visits =
            reference_search(graph.out(), {.sources = {pairs.back().source}}).visits;
        distances.push_back(visits[pairs.back().target].depth);
        paths.push_back(path_to(visits, pairs.back().target));
      }
      for (const BatchMethod method : {BatchMethod::automatic, BatchMethod::one_by_one}) {
        BatchSearcher searcher(graph, {.device = device, .threads = 1, .method = method});
        CHECK((searcher.pair_distances(pairs) == distances));
        if (kinds == 1 && !directed) CHECK(searcher.info().method == BatchMethod::one_by_one);
        std::vector<std::vector<NodeId>> found;
        searcher.paths(
            pairs, [&](std::size_t, auto path) { found.emplace_back(path.begin(), path.end()); });
        CHECK((found == paths));
      }
    }
  }
}

void check_lent_searcher(Device device) {
  const BatchCase batch(small_graph(2), 20, 2);
  BatchSearcher searcher(batch.graph, {.device = device});
  for (const NodeId source : {batch.sources[1], batch.sources[2]}) {
    Searcher single = searcher.searcher();
    batch.check_centrality(searcher);
    single.search({.sources = {source}});
    CHECK(single.info().device == device);
    CHECK(count_wrong_visits(batch.graph, source, single.visits()) == 0);
  }
}

void check_diameters(Device device) {
  for (unsigned seed = 0; seed < trials(140); ++seed) {
    CAPTURE(seed);
    RawGraph raw = seed % 2 == 1 ? unlike_components(seed / 2)
                                 : awkward_graph(seed / 2, seed % 20 == 0 ? 1500 : 300);
    if (seed / 2 % 7 == 1) raw.edges.push_back({raw.nodes - 1, 0});  // a cycle defeats the bounds
    const Graph graph = raw.build();
    const auto eccentricity = [&](NodeId v) {
      return level_sizes(reference_search(graph.out(), {.sources = {v}}).visits).size() - 1;
    };
    const Diameter found =
        BatchSearcher(graph, {.device = device, .method = kMethods[seed / 2 % 4]}).diameter();
    std::size_t longest = 0;
    for (const NodeId v : every_node(graph)) longest = std::max(longest, eccentricity(v));
    CHECK(found.length == longest);
    CHECK(reference_search(graph.out(), {.sources = {found.ends.source}})
              .visits[found.ends.target]
              .depth == longest);
    const Diameter on_cpu = BatchSearcher(graph, {.device = Device::cpu}).diameter();
    CHECK((found.ends.source == on_cpu.ends.source && found.ends.target == on_cpu.ends.target));
  }
}

void check_given_up_meeting(Device device) {
  Resident resident(path_graph(100).build(), {});
  BatchEngine& engine = resident.engine(device);
  const std::array<Pair, 2> pairs{{{0, 99}, {3, 5}}};
  std::array<Depth, 2> distances{};
  CHECK(engine.meet(pairs, distances.data(), {}, 10) == 10 + 2);
  CHECK((distances == std::array<Depth, 2>{kUnreached, 2}));
  engine.meet(pairs, distances.data(), {}, BatchEngine::kAnyArcs);
  CHECK((distances == std::array<Depth, 2>{99, 2}));
}

void check_empty_batches(Device device) {
  for (const Graph& graph : {RawGraph().build(), path_graph(3).build()}) {
    BatchSearcher searcher(graph, {.device = device});
    CHECK(searcher.centrality({}).by_source.empty());
    CHECK(searcher.pair_distances({}).empty());
    searcher.distances({}, [](std::size_t, auto) { FAIL("there is no source"); });
    CHECK(searcher.diameter().length == (graph.node_count() == 0 ? 0 : 2));
  }
  const BatchCase no_edges(RawGraph{.nodes = 5, .edges = {}}.build(), 9, 0);
  for_each_method(no_edges.graph, device, 0, [&](BatchSearcher& searcher) {
    no_edges.check_centrality(searcher);
    no_edges.check_distances(searcher);
    no_edges.check_pairs(searcher);
    CHECK(searcher.diameter().length == 0);
  });
}

TEST_CASE("CPU batches equal a loop of searches") { check_random_batches(Device::cpu); }
TEST_CASE("CPU batches count more than 255 and 65,536 levels") { check_deep_batches(Device::cpu); }
TEST_CASE("CPU batches are exact on large graphs") { check_large_batches(Device::cpu); }
TEST_CASE("the CPU finds the exact diameter") { check_diameters(Device::cpu); }
TEST_CASE("CPU batches are exact on unlike components") { check_unions(Device::cpu); }
TEST_CASE("CPU pairs may share a source or a target") { check_shared_ends(Device::cpu); }
TEST_CASE("a CPU batch lends a searcher") { check_lent_searcher(Device::cpu); }
TEST_CASE("CPU batches may be empty") { check_empty_batches(Device::cpu); }

TEST_CASE("paths to one target are those of each source's own search") {
  for (unsigned seed = 0; seed < 28; ++seed) {
    const Graph graph = small_graph(seed);
    const std::vector<NodeId> sources = benchmark_sources(graph, 150, 0);
    const NodeId target = sources[seed];
    const auto paths =
        paths_to_target(graph, reference_search(graph.in(), {.sources = {target}}).visits, sources);
    for (std::size_t i = 0; i < sources.size(); ++i)
      CHECK((paths[i] ==
             path_to(reference_search(graph.out(), {.sources = {sources[i]}}).visits, target)));
  }
}

TEST_CASE("pairs in different components have no path, and keep their places") {
  RawGraph halves = path_graph(2000);
  std::erase_if(halves.edges, [](Edge edge) { return (edge.from < 1000) != (edge.to < 1000); });
  BatchCase batch(halves.build().undirected(), 600, 1);
  for (std::size_t i = 0; i < batch.pairs.size(); ++i) {
    if (i % 4 == 1) continue;
    batch.pairs[i].target = (batch.pairs[i].source + 1000) % 2000;
    batch.pair_distances[i] = kUnreached;
    batch.paths[i].clear();
  }
  BatchSearcher searcher(batch.graph, {.device = Device::cpu});
  batch.check_pairs(searcher);
}

TEST_CASE("a few far pairs with one end get a whole search, and a few near ones do not") {
  BatchSearcher searcher(path_graph(50'000).build(), {.device = Device::cpu, .threads = 1});
  for (const NodeId gap : {1U, 49'000U}) {
    std::vector<Pair> pairs;
    std::vector<Depth> distances;
    for (NodeId i = 0; i < 12; ++i) {
      pairs.push_back({i, 12 + gap});
      distances.push_back(12 + gap - i);
    }
    CHECK((searcher.pair_distances(pairs) == distances));
    CHECK(searcher.info().method ==
          (gap == 1 ? BatchMethod::side_by_side : BatchMethod::one_by_one));
  }
}

TEST_CASE("a meeting that is given up leaves nothing behind") {
  check_given_up_meeting(Device::cpu);
}

TEST_CASE("an end that reaches few nodes is searched once for all that it does not reach") {
  const ThreadScope alone(1);
  const auto engine = cpu::make_batch_engine(
      Graph::from_edges(6, std::vector<Edge>{{0, 1}, {2, 3}, {2, 4}, {3, 5}, {4, 5}}));
  const std::array<Pair, 5> pairs{{{0, 5}, {0, 3}, {0, 4}, {0, 1}, {2, 5}}};
  std::array<Depth, 5> distances{};
  CHECK(engine->meet(std::span(pairs).first(3), distances.data(), {}, BatchEngine::kAnyArcs) == 1);
  engine->meet(pairs, distances.data(), {}, BatchEngine::kAnyArcs);
  CHECK((distances == std::array<Depth, 5>{kUnreached, kUnreached, kUnreached, 1, 2}));
}

TEST_CASE("a shared pass is exact with every width of vector, and any leads") {
  for (unsigned seed = 0; seed < 7; ++seed) {
    const BatchCase batch(small_graph(seed), 530, seed, seed % 4);
    for (int width = 0; width <= static_cast<int>(cpu::widest_vectors()); ++width) {
      INFO("seed ", seed, ", width ", width);
      batch.check_engine(*cpu::make_batch_engine(batch.graph, static_cast<cpu::VectorWidth>(width)),
                         BatchMethod::shared_passes);
    }
  }
}

TEST_CASE("sources that are grouped by nearness keep their places in the result") {
  for (const unsigned seed : {3U, 4U}) {
    const BatchCase batch(small_graph(seed), 2100, seed);
    BatchSearcher searcher(batch.graph,
                           {.device = Device::cpu, .method = BatchMethod::shared_passes});
    batch.check_centrality(searcher);
  }
  const Graph path = path_graph(12).build();
  const std::vector<NodeId> sources{0, 11, 1, 10, 2, 9, 0};
  CHECK(nearby_order(path, sources, 4) == std::vector<std::size_t>{0, 6, 2, 4, 5, 3, 1});
}

TEST_CASE("the method follows from the graph and the sources") {
  const auto method = [](const GraphRecipe& recipe, unsigned sources) {
    const Graph graph = generate_graph(recipe);
    BatchSearcher searcher(graph, {.device = Device::cpu, .threads = 2});
    searcher.centrality(benchmark_sources(graph, sources));  // in one chunk, so by the guesses
    return searcher.info().method;
  };
  CHECK(method({GraphKind::kron, 12}, 500) == BatchMethod::shared_passes);
  CHECK(method({GraphKind::kron, 12}, 1) == BatchMethod::one_by_one);
  CHECK(method({GraphKind::maze, 150}, 40) == BatchMethod::side_by_side);
}

TEST_CASE("bounds find a diameter in few searches") {
  for (const GraphRecipe recipe :
       {GraphRecipe{GraphKind::maze, 100}, {GraphKind::kron, 13}, {GraphKind::road, 16}}) {
    CHECK(BatchSearcher(generate_graph(recipe), {.device = Device::cpu}).diameter().searches < 150);
  }
  std::vector<RawGraph> paths(500, path_graph(100));
  paths[300] = path_graph(101);
  const Diameter found =
      BatchSearcher(union_of(paths, false).build(), {.device = Device::cpu}).diameter();
  CHECK(found.length == 100);
  CHECK(found.searches < 30);
}

TEST_CASE("one hub among small searches does not make them all whole ones") {
  const Graph star = generate_graph({GraphKind::star, 12});
  BatchSearcher searcher(star, {.device = Device::cpu});
  std::size_t entries = 0;
  searcher.distances(
      every_node(star), [&](std::size_t, auto found) { entries += found.size(); }, 1);
  CHECK(entries == 4096 + 2 * 4095);
  CHECK(searcher.info().method == BatchMethod::side_by_side);
}

TEST_CASE("a batch reports its progress, and can be cancelled and used again") {
  const BatchCase batch(small_graph(0), 70, 0);
  std::vector<std::uint64_t> reports;
  bool goes_on = false;
  const auto progress = [&](std::uint64_t done, std::uint64_t total) {
    CHECK(total == 70);
    reports.push_back(done);
    return goes_on;
  };
  BatchSearcher searcher(batch.graph, {.device = Device::cpu, .progress = progress});
  CHECK_THROWS_AS(searcher.centrality(batch.sources), Cancelled);
  CHECK_THROWS_AS(searcher.pair_distances(batch.pairs), Cancelled);
  CHECK_THROWS_AS(searcher.distances(batch.sources, [](std::size_t, auto) {}), Cancelled);
  CHECK(reports == std::vector<std::uint64_t>{0, 0, 0});
  goes_on = true;
  batch.check_centrality(searcher);
  CHECK(std::ranges::is_sorted(reports));
  CHECK(reports.back() == 70);
}

TEST_CASE("a bad batch is refused before any work") {
  const auto progress = [](std::uint64_t, std::uint64_t) -> bool { throw Error("work began"); };
  BatchSearcher searcher(path_graph(3).build(), {.progress = progress});
  std::vector<Depth> matrix(5);
  CHECK_THROWS_AS(searcher.centrality(std::vector<NodeId>{0, 3}), InputError);
  CHECK_THROWS_AS(searcher.pair_distances(std::vector<Pair>{{0, 1}, {0, 3}}), InputError);
  CHECK_THROWS_AS(searcher.distance_matrix(std::vector<NodeId>{0, 1}, matrix), InputError);
}

TEST_SUITE_BEGIN("gpu");

TEST_CASE("GPU batches equal a loop of searches" * no_racecheck()) {
  check_random_batches(Device::gpu);
}
TEST_CASE("GPU batches count more than 255 and 65,536 levels" * no_sanitizer()) {
  check_deep_batches(Device::gpu);
}
TEST_CASE("GPU batches are exact on large graphs" * no_sanitizer()) {
  check_large_batches(Device::gpu);
}
TEST_CASE("the GPU finds the exact diameter" * no_racecheck()) { check_diameters(Device::gpu); }
TEST_CASE("GPU batches are exact on unlike components" * no_racecheck()) {
  check_unions(Device::gpu);
}
TEST_CASE("GPU batches of pairs may share a source or a target" * no_racecheck()) {
  check_shared_ends(Device::gpu);
}
TEST_CASE("GPU batches lend a searcher" * no_racecheck()) { check_lent_searcher(Device::gpu); }
TEST_CASE("a GPU meeting that is given up leaves nothing behind") {
  check_given_up_meeting(Device::gpu);
}
TEST_CASE("GPU batches may be empty" * no_racecheck()) { check_empty_batches(Device::gpu); }

TEST_SUITE_END();

}  // namespace
}  // namespace bfs::test
