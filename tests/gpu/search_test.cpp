#include <algorithm>
#include <set>

#include "gpu/device_csr.hpp"
#include "graph/generate.hpp"
#include "graph/search_check.hpp"
#include "search/gpu/gpu_engine.hpp"
#include "support/graphs.hpp"
#include "support/testing.hpp"

namespace bfs::test {
namespace {

using cuda::SearchTuning;

/// Settings under which small graphs take the moves of large ones.
std::vector<SearchTuning> tunings(unsigned seed) {
  SearchTuning mixed{
      .phase_ns = 0, .long_phase_ns = 0, .gather_node_ns = 0.001F * static_cast<float>(seed % 4)};
  mixed.pull_node_ns = seed % 2 == 0 ? 0.002F : 0.03F;
  mixed.window_nodes = 6000;
  mixed.blocks = 1 + seed % 3;
  mixed.may_slice = false;
  mixed.pull_idle_warps = seed % 2 == 0 ? 0 : 24;
  mixed.pull_late_steps = seed % 3;
  mixed.spread_row_limit = seed % 2 == 0 ? 5 : 60'000;
  mixed.spread_node_ns = 0.002F;
  mixed.late_reset_nodes = seed % 4 == 3 ? kMaxNodes : 0;
  mixed.sparse_degree = 0;
  mixed.spread_edge_ns = seed % 3 == 0 ? 0.005F : 0.04F;
  mixed.calm_levels = 0;
  mixed.sprint_lane_edges = seed % 3 == 0 ? 100'000 : 3;
  mixed.sprint_clocks_per_ns = seed % 5 == 1 ? 100 : 1e9F;
  mixed.sprint_head_degree = seed % 4 < 2 ? 1e9F : 0;

  SearchTuning sprints = mixed;
  sprints.may_spread = sprints.may_scatter = sprints.may_pull = false;
  SearchTuning scatters = mixed;
  scatters.may_push = scatters.may_spread = scatters.may_pull = false;
  SearchTuning pulls = mixed;
  pulls.may_push = pulls.may_spread = pulls.may_scatter = false;
  SearchTuning spreads = mixed;
  spreads.may_push = spreads.may_sprint = spreads.may_scatter = spreads.may_pull = false;
  const SearchTuning slices{.prefers_slices = true, .blocks = 2 + seed % 4};
  if (trials(10) < 10)
    return {mixed, sprints, spreads, scatters, pulls, slices};  // few blocks, for slow checkers
  return {{},
          {.may_slice = false},
          {.prefers_slices = true},
          slices,
          SearchTuning::for_direction(Direction::top_down),
          SearchTuning::for_direction(Direction::bottom_up),
          mixed,
          sprints,
          spreads,
          scatters,
          pulls};
}

template <class Check>
void for_each_graph_and_tuning(const Check& check) {
  for (unsigned seed = 0; seed < std::max(7U, trials(42)); ++seed) {
    const RawGraph raw = awkward_graph(seed);
    const Graph graph = raw.build();
    unsigned setting = 0;
    for (const SearchTuning& tuning : tunings(seed)) {
      INFO("seed ", seed, ", tuning ", setting++);
      check(*cuda::make_engine(graph, tuning), raw, seed);
    }
  }
}

TEST_SUITE_BEGIN("gpu");

TEST_CASE("the GPU engine gives the sequential answer to every kind of query" * no_racecheck()) {
  for_each_graph_and_tuning(check_searches);
}

TEST_CASE("the GPU engine gives the sequential search with every move") {
  std::set<std::string> moves;
  for_each_graph_and_tuning([&](SearchEngine& engine, const RawGraph& raw, unsigned /*seed*/) {
    check_search(engine, raw, {.sources = {0}});
    for (const SearchPhase& phase : engine.phases()) moves.insert(phase.move);
  });
  CHECK(moves == std::set<std::string>{"seed", "clear", "reset", "push", "sprint", "spread",
                                       "scatter", "gather", "pull", "pull long", "list", "rewind",
                                       "slices"});
}

TEST_CASE("a long tail after a dense core is sprinted") {
  const Graph graph = generate_graph({GraphKind::lollipop, 16});
  const auto engine = cuda::make_engine(graph, {.may_slice = false});
  engine->search({.sources = {0}});
  CHECK(count_wrong_visits(graph, 0, engine->visits()) == 0);
  const std::vector<SearchPhase> phases = engine->phases();
  CHECK(std::ranges::count(phases, "pull", &SearchPhase::move) > 0);
  CHECK(std::ranges::count(phases, "sprint", &SearchPhase::move) > 0);
}

TEST_CASE("slices of many rounds, of many nodes or with a hub give the sequential search" *
          no_racecheck()) {
  GraphRecipe directed{GraphKind::kron, 16};
  directed.directed = true;
  for (const GraphRecipe& recipe :
       {directed, {GraphKind::uniform, 15}, {GraphKind::tree, 17}, {GraphKind::star, 15}}) {
    const Graph graph = generate_graph(recipe);
    const auto first = cuda::make_engine(graph, {.prefers_slices = true});
    const auto second = first->fork();
    for (const NodeId source : benchmark_sources(graph, 3, 1)) {
      for (SearchEngine* engine : {first.get(), second.get()}) {
        engine->search({.sources = {source}});
        CHECK(count_wrong_visits(graph, source, engine->visits()) == 0);
        CHECK(engine->phases().front().move == "slices");
      }
    }
  }
}

TEST_CASE("a parent is found at any place in a row, whatever the gaps between neighbors" *
          no_racecheck()) {
  constexpr NodeId kWidestPackedGap = (1 << 21) - 1;
  constexpr NodeId kFirstNeighbor = 1000;
  constexpr NodeId kLongestRow = 32;
  // The gap falls in the first head or in the second.
  using Gap = std::pair<NodeId, NodeId>;
  for (const Gap& gap : {Gap{3, kWidestPackedGap}, Gap{3, kWidestPackedGap + 1},
                         Gap{8, kWidestPackedGap}, Gap{8, kWidestPackedGap + 1}}) {
    const auto neighbor = [&](NodeId k) {
      return kFirstNeighbor + k + (k < gap.first ? 0 : gap.second - 1);
    };
    std::vector<Edge> edges;
    for (NodeId degree = 1; degree <= kLongestRow; ++degree) {
      for (NodeId k = 0; k < degree; ++k) edges.push_back({neighbor(k), degree});
    }
    const Graph graph = Graph::from_edges(neighbor(kLongestRow), edges);
    Searcher searcher(graph, {.device = Device::gpu, .direction = Direction::bottom_up});
    for (NodeId k = 0; k < kLongestRow; ++k) {
      searcher.search({.sources = {neighbor(k)}});
      CHECK(count_wrong_visits(graph, neighbor(k), searcher.visits()) == 0);
    }
  }
}

TEST_CASE("a search leaves nothing of the last one, though it puts off the reset") {
  const Graph graph = generate_graph({GraphKind::kron, 13});
  const SearchTuning late{.may_slice = false, .blocks = 3, .late_reset_nodes = 0};
  const auto engine = cuda::make_engine(graph, late);
  for (const NodeId source : benchmark_sources(graph, trials(60))) {
    const Query query{.sources = {source}, .max_depth = source % 5 == 0 ? source % 3 : kUnreached};
    engine->search(query);
    CHECK(std::ranges::equal(engine->visits(), reference_search(graph.out(), query).visits));
  }
}

TEST_CASE("a pull that takes over from a spread keeps the long rows that the spread had claimed") {
  // 0 finds the hub 1, and kSecond. That leads to 3, whose lower in-neighbors are never reached.
  constexpr NodeId kLeaves = 3000;
  constexpr NodeId kUnreachable = 400;
  constexpr NodeId kSecond = kUnreachable + 10;
  RawGraph raw{.nodes = kSecond + 1 + kLeaves,
               .edges = {{0, 1}, {0, kSecond}, {kSecond, 3}, {3, 4}}};
  for (NodeId v = 10; v < kSecond; ++v) raw.edges.push_back({v, 3});
  for (NodeId v = kSecond + 1; v < raw.nodes; ++v) raw.edges.push_back({1, v});
  const SearchTuning tuning{.may_push = false,
                            .may_scatter = false,
                            .may_slice = false,
                            .spread_edge_ns = 10,
                            .pull_idle_warps = 0,
                            .pull_late_steps = 1};
  const auto engine = cuda::make_engine(raw.build(), tuning);
  check_search(*engine, raw, {.sources = {0}});
  std::vector<std::string> moves;
  for (const SearchPhase& phase : engine->phases()) {
    if (phase.depth == 1) moves.push_back(phase.move);
  }
  CHECK(moves == std::vector<std::string>{"spread", "pull", "pull long"});
}

TEST_CASE("the GPU engine searches an empty graph") {
  const RawGraph empty;
  check_search(*cuda::make_engine(empty.build(), {}), empty, {});
}

TEST_CASE("the GPU engine counts more than 65,536 levels" * no_sanitizer()) {
  const RawGraph path = path_graph(trials(70'000));
  for (const auto direction : {Direction::automatic, Direction::top_down, Direction::bottom_up}) {
    const auto engine = cuda::make_engine(path.build(), SearchTuning::for_direction(direction));
    check_search(*engine, path, {.sources = {0}});
  }
}

TEST_CASE("the GPU searches large graphs of every family" * no_sanitizer()) {
  check_families(Device::gpu, 20);
}

TEST_CASE("a thousand repeats of a search give one result" * no_sanitizer()) {
  for (const GraphRecipe recipe :
       {GraphRecipe{GraphKind::kron, 16}, {GraphKind::mesh, 40}, {GraphKind::maze, 250}}) {
    const Graph graph = generate_graph(recipe);
    const Query query{.sources = benchmark_sources(graph, 1)};
    const std::vector<Visit> expected = reference_search(graph.out(), query).visits;
    for (const SearchTuning& tuning :
         {SearchTuning{.may_slice = false}, {.prefers_slices = true}}) {
      const auto engine = cuda::make_engine(graph, tuning);
      unsigned wrong = 0;
      for (unsigned repeat = 0; repeat < trials(1000); ++repeat) {
        engine->search(query);
        wrong += std::ranges::equal(engine->visits(), expected) ? 0 : 1;
      }
      CHECK(wrong == 0);
    }
  }
}

TEST_CASE("the GPU generates the CPU's graphs") {
  for (GraphRecipe recipe : {GraphRecipe{GraphKind::kron, 11},
                             {GraphKind::uniform, 10},
                             {GraphKind::maze, 37},
                             {GraphKind::mesh, 9},
                             {GraphKind::road, 11},
                             {GraphKind::chip, 13},
                             {GraphKind::small_world, 11},
                             {GraphKind::tree, 11},
                             {GraphKind::social, 11},
                             {GraphKind::web, 11},
                             {GraphKind::mesh, 1}}) {
    for (const bool directed : {false, true}) {
      recipe.directed = directed;
      ++recipe.seed;
      const Graph on_cpu = generate_graph(recipe);
      // Short slices, so that repeats lie across their ends.
      const Graph on_gpu = cuda::download_csr(
          cuda::build_csr(cuda::Context(), EdgeRecipe(recipe), directed ? 997 : cuda::kSliceArcs));
      CHECK(same_rows(on_cpu.out(), on_gpu.out()));
      CHECK(same_rows(on_cpu.in(), on_gpu.in()));
    }
  }
}

TEST_SUITE_END();

}  // namespace
}  // namespace bfs::test
