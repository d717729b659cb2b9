// What only library callers use: borrowed graphs, forked searchers and steppers.

#include <algorithm>
#include <future>

#include "bfs/error.hpp"
#include "bfs/step.hpp"
#include "graph/search_check.hpp"
#include "support/circuits.hpp"
#include "support/graphs.hpp"
#include "support/testing.hpp"

namespace bfs::test {
namespace {

/// A stepper takes each level in ascending order, so from an ascending frontier it is a search.
void check_stepper(Device device) {
  for (unsigned seed = 0; seed < trials(12); ++seed) {
    CAPTURE(seed);
    Circuit circuit = awkward_circuit(seed);
    std::ranges::sort(circuit.frontier);
    Stepper stepper{Circuit(circuit), device};  // it must not need its argument afterwards
    for (Depth depth = 1; depth <= 4; ++depth) {
      const ReferenceResult search = reference_search(
          {circuit.offsets, circuit.neighbors},
          {.sources = circuit.frontier, .max_depth = depth, .gates = circuit.nodes});
      std::vector<NodeId> level;
      std::vector<std::int8_t> outputs = search.outputs;
      for (NodeId v = 0; v < outputs.size(); ++v) {
        if (search.visits[v].depth == depth) level.push_back(v);
        if (!search.visits[v].reached()) outputs[v] = circuit.nodes[v].output;
      }
      CHECK(std::ranges::equal(stepper.step(), level));
      CHECK(stepper.outputs() == outputs);
    }
  }
}

void check_forks(Device device) {
  const Graph graph = awkward_graph(0).build();
  const auto count_wrong = [&](Searcher searcher, NodeId source) {
    const std::vector<Visit> expected = reference_search(graph.out(), {.sources = {source}}).visits;
    unsigned wrong = 0;
    for (unsigned repeat = 0; repeat < trials(20); ++repeat) {
      searcher.search({.sources = {source}});
      wrong += std::ranges::equal(searcher.visits(), expected) ? 0 : 1;
    }
    return wrong;
  };
  std::vector<std::future<unsigned>> threads(4);
  {
    const Searcher first(graph, {.device = device});
    for (NodeId i = 0; i < threads.size(); ++i)
      threads[i] = std::async(std::launch::async, count_wrong, first.fork(), i);
  }
  for (auto& thread : threads) CHECK(thread.get() == 0);
}

TEST_CASE("a searcher counts the nodes of each level") {
  Searcher searcher(Graph::from_edges(5, std::vector<Edge>{{0, 1}, {0, 2}, {2, 3}}));
  CHECK(searcher.level_sizes().empty());
  searcher.search({.sources = {0}});
  CHECK(searcher.level_sizes() == std::vector<NodeId>{1, 2, 1});
  searcher.search({.sources = {0, 4}, .max_depth = 1});
  CHECK(searcher.level_sizes() == std::vector<NodeId>{2, 2});
}

TEST_CASE("a borrowed graph is checked and not copied") {
  const std::vector<EdgeCount> offsets{0, 1, 2, 3};
  const std::vector<NodeId> onward{1, 2, 0};
  const std::vector<NodeId> back{2, 0, 1};
  const std::vector<NodeId> loops{0, 1, 2};
  const Graph cycle = Graph::borrow({offsets, onward}, {offsets, back});
  CHECK(cycle.directed());
  CHECK(cycle.out().neighbors.data() == onward.data());
  CHECK(cycle.undirected().arc_count() == 6);
  CHECK_THROWS_AS(Graph::borrow({offsets, onward}, {offsets, onward}), InputError);
  CHECK_THROWS_AS(Graph::borrow({offsets, loops}, {offsets, loops}), InputError);
}

TEST_CASE("a CPU stepper repeats the step") { check_stepper(Device::cpu); }
TEST_CASE("forked CPU searchers run from separate threads") { check_forks(Device::cpu); }

TEST_SUITE_BEGIN("gpu");

TEST_CASE("a GPU stepper repeats the step") { check_stepper(Device::gpu); }
TEST_CASE("forked GPU searchers run from separate threads" * no_racecheck()) {
  check_forks(Device::gpu);
}

TEST_SUITE_END();

}  // namespace
}  // namespace bfs::test
