// What only library callers use: borrowed graphs, forked searchers and steppers.

#include <algorithm>
#include <future>

#include "bfs/error.hpp"
#include "bfs/step.hpp"
#include "bfs/tools/search_check.hpp"
#include "support/circuits.hpp"
#include "support/graphs.hpp"
#include "support/testing.hpp"

namespace bfs::test {
namespace {

void check_stepper(Device device) {
  for (unsigned seed = 0; seed < trials(12); ++seed) {
    CAPTURE(seed);
    Circuit circuit = awkward_circuit(seed);
    Stepper stepper(circuit, device);
    for (int level = 0; level < 4; ++level) {
      StepResult expected = step(circuit, {.strategy = Strategy::sequential});
      std::ranges::sort(expected.next_level);
      CHECK(std::ranges::equal(stepper.step(), expected.next_level));
      CHECK(stepper.outputs() == expected.outputs);
      circuit.frontier = expected.next_level;
      for (const NodeId v : circuit.frontier) {
        circuit.nodes[v].visited = true;
        circuit.nodes[v].output = expected.outputs[v];
      }
    }
  }
}

void check_forks(Device device) {
  const Graph graph = awkward_graph(0).build();
  const auto count_wrong = [&](Searcher searcher, NodeId source) {
    const std::vector<Visit> expected =
        tools::reference_search(graph.out(), {.sources = {source}}).visits;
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
TEST_CASE("forked GPU searchers run from separate threads") { check_forks(Device::gpu); }

TEST_SUITE_END();

}  // namespace
}  // namespace bfs::test
