#include "bfs/step.hpp"

#include <algorithm>

#include "bfs/error.hpp"
#include "lab/compare.hpp"
#include "lab/generate_circuit.hpp"
#include "step/step_engine.hpp"
#include "step/step_load.hpp"
#include "support/circuits.hpp"
#include "support/testing.hpp"

namespace bfs::test {
namespace {

constexpr StepOptions kSequential{.strategy = Strategy::sequential};

/// Nodes 0 and 1, with outputs 0 and 1, both lead to node 2.
Circuit two_parents(Gate gate, bool input, std::vector<NodeId> frontier) {
  return {.offsets = {0, 1, 2, 2},
          .neighbors = {2, 2},
          .nodes = {{.visited = true, .output = 0},
                    {.visited = true, .output = 1},
                    {.gate = gate, .input = input}},
          .frontier = std::move(frontier)};
}

TEST_CASE("each gate follows its truth table") {
  for (const auto& [gate, table] : {std::pair{Gate::kAnd, "0001"},
                                    {Gate::kOr, "0111"},
                                    {Gate::kNand, "1110"},
                                    {Gate::kNor, "1000"},
                                    {Gate::kXor, "0110"},
                                    {Gate::kXnor, "1001"}}) {
    std::string outputs;
    for (const NodeId parent : {0U, 1U}) {
      for (const bool input : {false, true}) {
        outputs += std::to_string(step(two_parents(gate, input, {parent}), kSequential).outputs[2]);
      }
    }
    CHECK(outputs == table);
  }
}

TEST_CASE("the earliest parent in the frontier wins") {
  CHECK(step(two_parents(Gate::kXor, false, {0, 1}), kSequential).outputs[2] == 0);
  const StepResult result = step(two_parents(Gate::kXor, false, {1, 0, 1}), kSequential);
  CHECK(result.outputs[2] == 1);
  CHECK(result.next_level == std::vector<NodeId>{2});
}

TEST_CASE("an empty frontier or circuit changes nothing") {
  const StepResult result = step(two_parents(Gate::kOr, true, {}));
  CHECK(result.outputs == std::vector<std::int8_t>{0, 1, -1});
  CHECK(result.next_level.empty());
  CHECK(step(Circuit{}).outputs.empty());
}

TEST_CASE("only a large step repays starting a GPU") {
  CHECK_FALSE(step_repays_gpu(200'000, 50'000, 50'000));
  CHECK_FALSE(step_repays_gpu(1 << 24, 1 << 28, 1000));
  CHECK(step_repays_gpu(1 << 24, 1 << 24, 1 << 24));
}

TEST_CASE("an invalid circuit is refused") {
  Circuit circuit = two_parents(Gate::kAnd, true, {0});
  SUBCASE("offset count") { circuit.offsets.pop_back(); }
  SUBCASE("falling offsets") { circuit.offsets = {0, 2, 1, 2}; }
  SUBCASE("last offset") { circuit.offsets.back() = 3; }
  SUBCASE("neighbor") { circuit.neighbors[0] = 3; }
  SUBCASE("output") { circuit.nodes[1].output = 2; }
  SUBCASE("frontier range") { circuit.frontier = {3}; }
  SUBCASE("unvisited frontier") { circuit.frontier = {2}; }
  SUBCASE("frontier with no output") { circuit.nodes[0].output = kNoOutput; }
  CHECK_THROWS_AS(step(circuit), InputError);
}

TEST_CASE("the generated course circuit has the course's shape") {
  Circuit circuit = course_circuit(7);
  CHECK(circuit == course_circuit(7));
  CHECK(circuit != course_circuit(8));
  CHECK(circuit.nodes.size() == 200'000);
  CHECK(circuit.frontier.size() == 10'000);
  CHECK(frontier_edges(circuit) == 50'000);
  CHECK(step(circuit).next_level.size() == 40'000);
}

TEST_CASE("next levels are compared as multisets") {
  CHECK(differing_counts({3, 1, 2}, {1, 2, 3}).empty());
  CHECK(differing_counts({1, 1, 2}, {1, 2, 2, 5}) ==
        std::vector<CountDifference>{{1, 2, 1}, {2, 1, 2}, {5, 0, 1}});

  const auto level = [](std::vector<NodeId> nodes) {
    return StepResult{.outputs = {0, 0, 0}, .next_level = std::move(nodes)};
  };
  CHECK(same_next_level(level({0, 2}), level({2, 0})));
  CHECK_FALSE(same_next_level(level({0, 2}), level({2, 2})));
  CHECK_FALSE(same_next_level(level({0, 2}), level({0, 2, 7})));
}

}  // namespace
}  // namespace bfs::test
