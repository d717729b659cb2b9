#pragma once

#include <cstdint>

#include "bfs/circuit.hpp"

namespace bfs::app {

/// Like the course's test case: 200,000 nodes, 10,000 of them in the frontier with 5 neighbors
/// each, and no node with two parents.
Circuit course_circuit(std::uint32_t seed);

/// Random gates and random neighbors. Every `frontier_stride`-th node is in the frontier.
struct RandomCircuit {
  NodeId nodes = 100'000;
  NodeId frontier_stride = 1000;
  unsigned frontier_degree = 4;
  unsigned other_degree = 4;
  NodeId hub_stride = 0;  ///< frontier nodes at multiples of this are hubs; 0 for none
  unsigned hub_degree = 0;
};

inline constexpr RandomCircuit kWideCircuit{
    .nodes = 1U << 24, .frontier_stride = 16, .frontier_degree = 16, .other_degree = 0};

inline constexpr RandomCircuit kHubsCircuit = [] {
  RandomCircuit shape = kWideCircuit;
  shape.hub_stride = 1U << 20;
  shape.hub_degree = 100'000;
  return shape;
}();

Circuit random_circuit(const RandomCircuit& shape, std::uint32_t seed);

}  // namespace bfs::app
