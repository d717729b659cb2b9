// What the kernels of a step are given.

#pragma once

#include "graph/gates.hpp"

namespace bfs::cuda {

/// A node's claim is one word: 2 * rank + output. The rank is the place, from 1, that the claimant
/// has in the sequential order, and the output is the one that it would cause. A node that was
/// visited before the step has rank 0, and an unvisited one has this word, the greatest of all.
inline constexpr unsigned kUnvisited = 0xFFFF'FFFF;

/// Pointers into a DeviceCircuit, with the names that the lab gives them.
struct CircuitView {
  const EdgeCount* offsets;  // nodePtrs
  const NodeId* neighbors;   // nodeNeighbors
  const Node* nodes;         // nodeVisited, nodeGate, nodeInput and nodeOutput before the step
  const NodeId* frontier;    // currLevelNodes
  unsigned* claims;          // nodeVisited and nodeOutput as the step changes them
  NodeId* next_level;        // nextLevelNodes
  unsigned* next_size;       // numNextLevelNodes
  unsigned frontier_size;    // numCurrLevelNodes
  NodeId node_count;
};

}  // namespace bfs::cuda
