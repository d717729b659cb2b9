#include "bfs/search.hpp"

#include <algorithm>

#include "bfs/error.hpp"
#include "graph/generate.hpp"
#include "graph/search_check.hpp"
#include "support/graphs.hpp"
#include "support/testing.hpp"

namespace bfs::test {
namespace {

constexpr Visit kNotReached{kNoNode, kUnreached};

/// A queue would meet node 4 before node 3, and make it the parent of node 5.
Graph two_routes() {
  return Graph::from_edges(7, std::vector<Edge>{{0, 1}, {0, 2}, {1, 4}, {2, 3}, {4, 5}, {3, 5}});
}

TEST_CASE("the reference takes the lowest parent, and stops where it is told") {
  const Graph graph = two_routes();
  std::vector<Visit> expected{{0, 0}, {0, 1}, {0, 1}, {2, 2}, {1, 2}, {3, 3}, kNotReached};
  CHECK(reference_search(graph.out(), {.sources = {0}}).visits == expected);
  expected[5] = kNotReached;
  CHECK(reference_search(graph.out(), {.sources = {0}, .max_depth = 2}).visits == expected);
  CHECK(reference_search(graph.out(), {.sources = {0}, .target = 4}).visits == expected);
}

TEST_CASE("a circuit's search goes around visited nodes and drives the gates") {
  std::vector<Node> gates(7, {.gate = Gate::kXor, .input = true});
  gates[0] = {.visited = true, .output = 1};
  gates[3].visited = true;
  Searcher searcher(two_routes());
  searcher.search({.sources = {0}, .gates = gates});
  CHECK(searcher.visits()[3] == kNotReached);
  CHECK(searcher.visits()[5] == Visit{4, 3});
  CHECK(std::ranges::equal(searcher.outputs(), std::vector<std::int8_t>{1, 0, 0, -1, 1, 0, -1}));
}

TEST_CASE("the checker accepts only the exact result") {
  const Graph graph = two_routes();
  std::vector<Visit> visits = reference_search(graph.out(), {.sources = {0}}).visits;
  CHECK(count_wrong_visits(graph, 0, visits) == 0);
  SUBCASE("a legal but higher parent") { visits[5].parent = 4; }
  SUBCASE("a wrong depth") { visits[5].depth = 4; }
  SUBCASE("a lost node") { visits[5] = kNotReached; }
  SUBCASE("an unreachable node") { visits[6] = {5, 4}; }
  CHECK(count_wrong_visits(graph, 0, visits) == 1);
}

TEST_CASE("a bad query is refused") {
  Searcher searcher(two_routes());
  const std::vector<Node> gates(7);
  CHECK_THROWS_AS(searcher.search({.sources = {7}}), InputError);
  CHECK_THROWS_AS(searcher.search({.sources = {0}, .target = 7}), InputError);
  CHECK_THROWS_AS(searcher.search({.sources = {0}, .gates = gates}), InputError);
  CHECK_THROWS_AS(searcher.search({.sources = {}, .gates = std::span(gates).first(3)}), InputError);
  CHECK(searcher.visits().empty());
}

TEST_CASE("the CPU engine gives the sequential search in every direction") {
  for (unsigned seed = 0; seed < trials(35); ++seed) {
    const RawGraph raw = awkward_graph(seed);
    const Graph graph = raw.build();
    for (const auto direction : {Direction::automatic, Direction::top_down, Direction::bottom_up}) {
      INFO("seed ", seed, ", direction ", static_cast<int>(direction));
      const SearcherOptions options{Device::cpu, 1 + seed % 4, direction};
      check_searches(*SearchEngine::create(graph, options), raw, seed);
    }
  }
}

TEST_CASE("the CPU engine searches every family") { check_families(Device::cpu, 15); }

TEST_CASE("the CPU engine gives the sequential search in levels wide enough to be mailed") {
  const Graph graph = generate_graph({GraphKind::uniform, 17});
  for (const unsigned threads : {2U, 3U, 67U}) {
    Searcher searcher(graph, {Device::cpu, threads, Direction::top_down});
    searcher.search({.sources = {threads}});
    CHECK(count_wrong_visits(graph, threads, searcher.visits()) == 0);
  }
}

TEST_CASE("the CPU engine finds the last nodes when threads take several batches at a time") {
  const Graph graph = generate_graph({GraphKind::lollipop, 17, 4});
  for (const auto direction : {Direction::automatic, Direction::top_down, Direction::bottom_up}) {
    Searcher searcher(graph, {Device::cpu, 2, direction});
    searcher.search({.sources = {0}});
    CHECK(searcher.visits().back().reached());
    CHECK(count_wrong_visits(graph, 0, searcher.visits()) == 0);
  }
}

TEST_CASE("the CPU engine's results stay the same once it has copied heads") {
  const Graph graph = generate_graph({GraphKind::kron, 12});
  Searcher searcher(graph, {.device = Device::cpu, .direction = Direction::bottom_up});
  for (const NodeId source : benchmark_sources(graph, 12)) {
    searcher.search({.sources = {source}});
    CHECK(count_wrong_visits(graph, source, searcher.visits()) == 0);
  }
}

TEST_CASE("the CPU engine counts more than 65,536 levels") {
  const RawGraph path = path_graph(70'000);
  check_search(*SearchEngine::create(path.build(), {.device = Device::cpu}), path,
               {.sources = {0}});
}

}  // namespace
}  // namespace bfs::test
